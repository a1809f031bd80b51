import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';

const PATIENCE_MS = Number(process.env.WHITEN_PATIENCE_MS ?? 60_000);

/** Does in VS Code what a user does. Every method waits for its effect, and never for a time. */
export class Workbench {
  /** Whiten's preview page. */
  readonly preview: FrameLocator;
  readonly notifications: Locator;
  readonly quickInput: Locator;
  /** Every address that the browser asked for. */
  readonly requests: string[] = [];
  /** Uncaught errors and policy violations of the preview page. */
  readonly pageErrors: string[] = [];

  constructor(
    readonly page: Page,
    readonly folder: string,
    readonly stop: () => Promise<void>,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
    this.preview = page
      .frameLocator('iframe.webview.ready[src*="whiten-vscode"]')
      .frameLocator('#active-frame');
    this.notifications = page.locator('.notifications-toasts');
    this.quickInput = page.locator('.quick-input-widget');
    page.context().on('request', (request) => this.requests.push(request.url()));
    page.on('pageerror', ({ stack = '' }) => stack.includes('webview.js') && this.pageErrors.push(stack));
    page.on('console', (message) => {
      const ours = message.location().url.includes('webview.js') || message.text().includes("'nonce-");
      if (ours && /error|warning/.test(message.type())) this.pageErrors.push(message.text());
    });
  }

  async load(url: string): Promise<void> {
    await this.page.goto(`${url}?folder=${this.folder}`);
    await this.page.locator('.explorer-folders-view').waitFor();
    // The extension's commands are listed once VS Code has found it.
    await this.findCommand('Whiten: Save the Model');
    await this.page.keyboard.press('Escape');
  }

  /** The text editor of an open file. */
  editor(name: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
  }

  /** A file's entry in the explorer. */
  file(name: string): Locator {
    return this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  }

  /** Opens a file of the workspace with the cursor at its start. With `text`, writes the file first. */
  async open(name: string, text?: string): Promise<void> {
    if (text !== undefined) await this.create(name, text);
    await this.file(name).dblclick();
    await this.editor(name).and(this.page.locator('.focused')).waitFor();
    await this.press('ControlOrMeta+Home');
  }

  async create(name: string, text: string): Promise<void> {
    writeFileSync(join(this.folder, name), text);
    await this.page.locator('.explorer-folders-view').hover();
    await this.page.getByRole('button', { name: 'Refresh Explorer' }).click();
    await this.file(name).waitFor();
  }

  /** Gives the keyboard to an open file, leaving its selection as it is. */
  async focus(name: string): Promise<void> {
    await this.editor(name).locator('textarea.inputarea, .native-edit-context').focus();
    await this.editor(name).and(this.page.locator('.focused')).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Saves an open file and returns its text. */
  async save(name: string): Promise<string> {
    const tab = this.page.locator(`.tab[data-resource-name="${name}"]`);
    // VS Code may hear of a click in the preview late, and make its group the active one while the file has the keyboard.
    await tab.locator('.label-name').click();
    await this.focus(name);
    const saved = tab.and(this.page.locator(':not(.dirty)'));
    // VS Code writes even an unchanged file, and nothing then shows when it has finished.
    if ((await saved.count()) === 0) await this.press('ControlOrMeta+S');
    await saved.waitFor();
    return readFileSync(join(this.folder, name), 'utf8');
  }

  /** Waits until a file has unsaved changes, then saves it and returns its text. */
  async saveChanged(name: string): Promise<string> {
    await this.page.locator(`.tab.dirty[data-resource-name="${name}"]`).waitFor();
    return this.save(name);
  }

  /** Runs a command from the palette, by the start of its title. */
  async command(title: string): Promise<void> {
    await (await this.findCommand(title)).click();
  }

  /** Right-clicks the cursor of the focused editor, which keeps its selection, or else `target`. Returns the item that the path leads to, with the keyboard on it. */
  async menuItem(path: string[], target?: Locator): Promise<Locator> {
    if (target) await target.click({ button: 'right' });
    else await this.rightClickCursor();
    const items = path.map((label) => this.page.getByRole('menuitem', { name: label }));
    for (const item of items) await item.hover();
    return items[items.length - 1];
  }

  async contextMenu(path: string[], target?: Locator): Promise<void> {
    await this.menuItem(path, target);
    // A menu ignores the mouse button for its first moments, but never the keyboard.
    await this.press('Enter');
  }

  /** Waits until the preview of a file has that status: ready, working, applied, cancelled or detached. */
  async previewed(name: string, status = 'ready'): Promise<void> {
    await this.preview.locator(`[data-file="${name}"][data-status="${status}"]`).waitFor();
  }

  /** Answers an open or save dialog with a file of the workspace. */
  async chooseFile(name: string): Promise<void> {
    await this.enterFile(name);
    await this.quickInput.waitFor({ state: 'hidden' });
  }

  /** As `chooseFile`, for a dialog that then has a question. */
  async enterFile(name: string): Promise<void> {
    await this.quickInput.getByRole('option', { name: '..' }).waitFor();
    await this.quickInput
      .getByRole('textbox')
      .or(this.quickInput.getByRole('combobox'))
      .fill(join(this.folder, name));
    await this.press('Enter');
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Closes every editor, dropping unsaved changes, and every notification. */
  async reset(): Promise<void> {
    await this.press('Escape');
    await this.command('Notifications: Clear All Notifications');
    const tabs = this.page.locator('.tabs-container .tab');
    for (let open = await tabs.count(); open > 0; open = await tabs.count()) {
      await this.command('View: Revert and Close Editor');
      await tabs.nth(open - 1).waitFor({ state: 'detached' });
    }
  }

  /** Where a long selection has its cursor out of view, clicks a line in view. */
  private async rightClickCursor(): Promise<void> {
    const editor = this.page.locator('.monaco-editor.focused');
    await editor.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    const box =
      (await editor.locator('.cursors-layer .cursor').first().boundingBox()) ??
      (await editor.locator('.view-line').nth(1).boundingBox());
    if (box) await this.page.mouse.click(box.x + 1, box.y + box.height / 2, { button: 'right' });
  }

  private async findCommand(title: string): Promise<Locator> {
    const input = this.quickInput.locator('input[type="text"]');
    const entry = this.quickInput.locator('.monaco-list-row').filter({ hasText: title }).first();
    // The palette does not list a command that is added while it is open, and closes if something takes the focus.
    for (const deadline = Date.now() + PATIENCE_MS; ; await this.press('Escape')) {
      try {
        await this.press('F1');
        await input.fill(`>${title}`, { timeout: 3000 });
        await entry.waitFor({ timeout: 3000 });
        return entry;
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }
}
