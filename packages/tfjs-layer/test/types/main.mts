import * as tf from '@tensorflow/tfjs';
import { fit } from '@whiten/core';
import { standardization, toStockModel, type WhitenLayer, whitening } from '@whiten/tfjs-layer';

const layer: WhitenLayer = whitening({
  method: 'pca',
  components: 1,
  inputShape: [null, 2],
  over: 'lastAxis',
});
await layer.adapt(tf.ones([2, 2]), { weights: tf.ones([2]) });
await layer.adapt([[[1, null]], [Float32Array.of(1, 2)]]);
await layer.adapt(tf.data.array([{ xs: [1, 2], ys: 1 }]).batch(2));
export const model: tf.LayersModel = await toStockModel(
  tf.sequential({
    layers: [layer, standardization({ fitted: fit([1, 2]), invert: true }), ...layer.toStockLayers()],
  }),
);
// @ts-expect-error: there is no such choice
whitening({ over: 'rows' });
