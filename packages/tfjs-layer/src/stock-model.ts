import type { io, LayersModel, SymbolicTensor } from '@tensorflow/tfjs';
import { WhitenError } from '@whiten/core';
import type { Layer, Tf } from './host.js';
import type { Adaptable } from './types.js';

/** Rebuilds the graph with stock layers. It works on a copy, since tfjs records every use of a layer in the layer. */
export async function toStockModel(tf: Tf, model: LayersModel): Promise<LayersModel> {
  const source = await copyModel(tf, model);
  const rebuilt: LayersModel[] = [];
  try {
    const stock = rebuild(tf, source, rebuilt);
    const metadata = source.getUserDefinedMetadata();
    if (metadata) stock.setUserDefinedMetadata(metadata);
    return await copyModel(tf, stock);
  } finally {
    // Disposing the variables directly avoids tfjs's reference counts, which nested models get wrong.
    const weights = new Set([source, ...rebuilt].flatMap((each) => each.weights));
    for (const weight of weights) weight.dispose();
  }
}

async function copyModel(tf: Tf, model: LayersModel): Promise<LayersModel> {
  let saved: io.ModelArtifacts = {};
  await model.save({
    save: async (artifacts) => {
      saved = artifacts;
      return { modelArtifactsInfo: { dateSaved: new Date(), modelTopologyType: 'JSON' } };
    },
  });
  return tf.loadLayersModel({ load: async () => saved });
}

/** Returns a model that shares the layers it keeps, and adds it to `rebuilt`. */
function rebuild(tf: Tf, model: LayersModel, rebuilt: LayersModel[]): LayersModel {
  const replacements = new Map<Layer, Layer[]>();
  const replace = (layer: Layer): Layer[] => {
    if (!holdsOurs(layer)) return [layer];
    if (layer instanceof tf.LayersModel) return [rebuild(tf, layer, rebuilt)];
    const inner = wrapped(layer);
    if (!inner) return (layer as Layer & Adaptable<Layer>).toStockLayers();
    return replace(inner).map((step, i) =>
      tf.layers.timeDistributed({ layer: step, name: `${layer.name}_${i}` }),
    );
  };

  const tensors = new Map(model.inputs.map((input) => [input, input]));
  const replay = (tensor: SymbolicTensor): SymbolicTensor => {
    const known = tensors.get(tensor);
    if (known) return known;
    const { sourceLayer: layer, inputs, callArgs } = tensor;
    if (holdsOurs(layer) && inputs.some(isMasked)) {
      throw new WhitenError(
        'option',
        `Layer "${layer.name}" passes on a mask, which stock rescaling layers would drop.`,
      );
    }
    const steps = replacements.get(layer) ?? replace(layer);
    replacements.set(layer, steps);
    let outputs = inputs.map(replay);
    for (const step of steps) {
      // A recurrent layer's initial state is already among its inputs.
      const options = step === layer ? { ...callArgs, initialState: undefined } : {};
      outputs = [step.apply(outputs.length === 1 ? outputs[0] : outputs, options)].flat() as SymbolicTensor[];
    }
    const node = layer.inboundNodes.find(({ outputTensors }) => outputTensors.includes(tensor));
    for (const [i, output] of (node?.outputTensors ?? []).entries()) tensors.set(output, outputs[i]);
    return outputs[tensor.outputTensorIndex ?? 0];
  };
  const result = tf.model({ inputs: model.inputs, outputs: model.outputs.map(replay), name: model.name });
  rebuilt.push(result);
  return result;
}

function wrapped(layer: Layer): Layer | undefined {
  return (layer as Layer & { layer?: Layer }).layer;
}

function holdsOurs(layer: Layer): boolean {
  const inner = wrapped(layer);
  return (
    'toStockLayers' in layer || (inner ? [inner] : ((layer as LayersModel).layers ?? [])).some(holdsOurs)
  );
}

function isMasked({ sourceLayer: layer, inputs }: SymbolicTensor): boolean {
  if (layer.getClassName() === 'Masking') return true;
  if (layer.getClassName() === 'Embedding') return layer.getConfig().maskZero === true;
  return layer.supportsMasking && inputs.some(isMasked);
}
