import core = require('@tensorflow/tfjs-core');
import layers = require('@tensorflow/tfjs-layers');
import factory = require('@whiten/tfjs-layer/factory');

const { whitening, toStockModel } = factory.createLayers({ ...core, ...layers });
const stock: Promise<layers.LayersModel> = toStockModel(layers.sequential({ layers: [whitening()] }));
// @ts-expect-error: the layer has the host's type
whitening().noSuchMethod(stock);
