// The kernels' contract is src/kernels/contract.ts. Addresses are in bytes, sizes in elements.
export { largestCosine, largestTangent, prepareGroup, rotateGroups } from './jacobi';
export { packColumns, packRows, scanColumns, unpackRows } from './pack';
export { multiplyPanels } from './product';
export { combine, subtractRows } from './vector';
