// PCA whitening of a CSV file with Papa Parse and ml-pca, in their fastest form: no dynamic typing, the covariance
// route, the scaling folded into one matrix product, and rows joined directly instead of through Papa.unparse.
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { Matrix } from 'ml-matrix';
import { PCA } from 'ml-pca';
import Papa from 'papaparse';

const [input, output, labelled] = process.argv.slice(2);
const rows = [];
const labels = [];
Papa.parse(readFileSync(input, 'utf8'), {
  delimiter: ',',
  skipEmptyLines: true,
  chunkSize: 1 << 20,
  chunk: ({ data }) => {
    for (const row of data) {
      labels.push(labelled ? `,${row.pop()}\n` : '\n');
      rows.push(row.map(Number));
    }
  },
});
const data = new Matrix(rows.slice(1));
const pca = new PCA(data, { method: 'covarianceMatrix' });
const whitening = pca.getEigenvectors().clone().divRowVector(pca.getStandardDeviations());
const result = data.subRowVector(pca.toJSON().means).mmul(whitening);

const file = openSync(output, 'w');
let text = `${rows[0].map((_, j) => `PC${j + 1}`).join(',')}${labels[0]}`;
for (let i = 0; i < result.rows; i++) {
  text += JSON.stringify(result.getRow(i)).slice(1, -1) + labels[i + 1];
  if (text.length > 1 << 16) {
    writeSync(file, text);
    text = '';
  }
}
writeSync(file, text);
closeSync(file);
