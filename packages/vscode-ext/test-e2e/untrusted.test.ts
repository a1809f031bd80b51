import { expect, test } from 'vitest';
import { A, csv, largestGap, Z } from '../test/ask.js';
import { numbersOf, previewAll, resultText, useEditor, vs } from './editor.js';

useEditor({
  settings: { 'security.workspace.trust.enabled': true, 'security.workspace.trust.startupPrompt': 'never' },
});

test('the preview works in an untrusted workspace, with the default settings', async () => {
  await vs.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  await previewAll('table.csv', csv(A, ['a', 'b']));
  expect(largestGap(numbersOf(await resultText()), Z)).toBeLessThan(1e-14);
});
