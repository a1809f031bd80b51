import type * as tf from '@tensorflow/tfjs';

/** The user's copy of tfjs. Only what tfjs-core and tfjs-layers export may be used, and no chained methods. */
export type Tf = typeof tf;
export type Layer = tf.layers.Layer;
export type LayerArgs = NonNullable<ConstructorParameters<typeof tf.layers.Layer>[0]>;
