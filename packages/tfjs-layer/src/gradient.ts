import type { Tensor } from '@tensorflow/tfjs';
import { multiply } from '@whiten/core';
import { affine, asRows, forward, type Program, readRows } from './forward.js';
import type { Tf } from './host.js';
import { transpose } from './operands.js';

/** `forward` with its gradient. Without one, reading a tensor's values silently stops the layers before from training. */
export function differentiable(tf: Tf, program: Program, input: Tensor, shape: number[]): Tensor {
  if (!tf.engine().isTapeOn()) return tf.tidy(() => forward(tf, program, input, shape));
  const { centre, bias } = program.operands;
  return tf.customGrad((...args) => {
    const save = args[1] as (tensors: Tensor[]) => void;
    save([input]);
    return {
      value: forward(tf, program, input, shape),
      gradFunc: (dy: Tensor, [x]: Tensor[]): Tensor =>
        tf.reshape(gradient(tf, program, asRows(tf, x, centre.length), asRows(tf, dy, bias.length)), x.shape),
    };
  })(input);
}

function gradient(tf: Tf, program: Program, x: Tensor, dy: Tensor): Tensor {
  const { dense, range } = program.operands;
  const dx = dense ? timesTransposedKernel(tf, program, dy) : tf.mul(dy, program.tensors.kernel);
  if (program.model.options.missing === 'mean') return masked(tf, dx, () => tf.logicalNot(tf.isNaN(x)));
  if (!range) return dx;
  return masked(tf, dx, () => {
    const y = affine(tf, program, x);
    return tf.logicalAnd(tf.greaterEqual(y, range[0]), tf.lessEqual(y, range[1]));
  });
}

/** Logical operations have no gradient, which a second derivative would ask for, so they are kept off the tape. */
function masked(tf: Tf, dx: Tensor, mask: () => Tensor): Tensor {
  const factor = tf.customGrad(() => ({ value: tf.cast(mask(), 'float32'), gradFunc: () => [] }))();
  return tf.mul(dx, factor);
}

function timesTransposedKernel(tf: Tf, { operands, tensors: { kernel } }: Program, dy: Tensor): Tensor {
  // On wasm, matMul's own transposition takes a path without SIMD.
  if (tf.getBackend() !== 'cpu') return tf.matMul(dy, tf.transpose(kernel));
  const [inputs, outputs] = kernel.shape;
  const { data, shape } = multiply(readRows(dy, outputs), {
    data: transpose(operands.kernel, inputs),
    shape: [outputs, inputs],
  });
  return tf.customGrad(() => ({
    value: tf.tensor(data, [...shape]),
    gradFunc: (d: Tensor) => tf.matMul(d, kernel),
  }))(dy);
}
