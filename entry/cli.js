#!/usr/bin/env node
import '@whiten/cli';
