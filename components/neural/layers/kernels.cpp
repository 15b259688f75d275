#include "kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/layers/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::neural::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::ScalableTag<float>;
using Narrow = hn::CappedTag<float, 4>;
using Single = hn::CappedTag<float, 1>;
using Factor = MatrixView<const float>;

/// Calls `use(tag, first)` on wide vectors, then on narrow ones, then on each number left.
template <class Use>
HWY_INLINE void across(Index count, const Use& use) {
  const auto lanes = static_cast<Index>(hn::Lanes(Wide()));
  Index i = 0;
  for (; i + lanes <= count; i += lanes) use(Wide(), i);
  const auto few = static_cast<Index>(hn::Lanes(Narrow()));
  for (; i + few <= count; i += few) use(Narrow(), i);
  for (; i < count; ++i) use(Single(), i);
}

/// Lambert's continued fraction, cut at the ninth power. It is within 1e-5 of tanh.
template <class D>
HWY_INLINE hn::Vec<D> squash(D d, hn::Vec<D> x) {
  const auto is_nan = hn::IsNaN(x);  // Clamping must not hide it.
  x = hn::IfThenElse(is_nan, x, hn::Clamp(x, hn::Set(d, -6.29F), hn::Set(d, 6.29F)));
  const auto square = hn::Mul(x, x);
  auto above = hn::Add(square, hn::Set(d, 990));
  for (const float term : {135135.0F, 4729725.0F, 34459425.0F})
    above = hn::MulAdd(above, square, hn::Set(d, term));
  auto below = hn::Set(d, 45);
  for (const float term : {13860.0F, 945945.0F, 16216200.0F, 34459425.0F})
    below = hn::MulAdd(below, square, hn::Set(d, term));
  return hn::Div(hn::Mul(x, above), below);
}

template <class D>
HWY_INLINE hn::Vec<D> logistic(D d, hn::Vec<D> x) {
  const auto half = hn::Set(d, 0.5F);
  return hn::MulAdd(half, squash(d, hn::Mul(half, x)), half);
}

/// A block of c, `height` rows by `width` vectors, that stays in registers.
template <int height, int width, class D>
HWY_INLINE void add_tile(D d, Factor a, Factor b, MatrixView<float> c, Index row, Index column) {
  const auto lanes = static_cast<Index>(hn::Lanes(d));
  float* corner = c.data + row * c.stride + column;
  hn::Vec<D> sums[height * width];
#pragma GCC unroll 32
  for (int i = 0; i < height * width; ++i)
    sums[i] = hn::LoadU(d, corner + i / width * c.stride + i % width * lanes);
  for (Index k = 0; k < a.columns; ++k) {
#pragma GCC unroll 32
    for (int i = 0; i < height * width; ++i) {
      sums[i] =
          hn::MulAdd(hn::Set(d, a.data[(row + i / width) * a.stride + k]),
                     hn::LoadU(d, b.data + k * b.stride + column + i % width * lanes), sums[i]);
    }
  }
#pragma GCC unroll 32
  for (int i = 0; i < height * width; ++i)
    hn::StoreU(sums[i], d, corner + i / width * c.stride + i % width * lanes);
}

/// Fills as many strips of `width` vectors as fit, and returns the first column that is left.
template <int width, class D>
HWY_INLINE Index add_strips(D d, Factor a, Factor b, MatrixView<float> c, Index column) {
  const Index strip = width * static_cast<Index>(hn::Lanes(d));
  for (; column + strip <= c.columns; column += strip) {
    Index row = 0;
    for (; width < 5 && row + 6 <= c.rows; row += 6) add_tile<6, width>(d, a, b, c, row, column);
    for (; width < 8 && row + 4 <= c.rows; row += 4) add_tile<4, width>(d, a, b, c, row, column);
    for (; width < 8 && row + 2 <= c.rows; row += 2) add_tile<2, width>(d, a, b, c, row, column);
    if (row < c.rows) add_tile<1, width>(d, a, b, c, row, column);
  }
  return column;
}

void add_short_product(Factor a, Factor b, MatrixView<float> c) {
  // The multipliers wait unless about eight sums are under way, so fewer rows take wider strips.
  constexpr bool has_32_registers = HWY_MAX_BYTES >= 64;
  Index column = 0;
  if (c.rows == 1) column = add_strips<8>(Wide(), a, b, c, column);
  if (has_32_registers && c.columns == 5 * static_cast<Index>(hn::Lanes(Wide())))
    column = add_strips<5>(Wide(), a, b, c, column);
  if (has_32_registers || c.rows < 4) column = add_strips<4>(Wide(), a, b, c, column);
  column = add_strips<2>(Wide(), a, b, c, column);
  column = add_strips<1>(Wide(), a, b, c, column);
  add_strips<1>(Single(), a, b, c, column);
}

void copy_rows(Factor from, MatrixView<float> to) {
  for (Index row = 0; row < to.rows; ++row, from.data += from.stride, to.data += to.stride) {
    across(to.columns, [&](auto d, Index i)
                           HWY_ATTR { hn::StoreU(hn::LoadU(d, from.data + i), d, to.data + i); });
  }
}

void add_rows(Factor from, MatrixView<float> to) {
  for (Index row = 0; row < to.rows; ++row, from.data += from.stride, to.data += to.stride) {
    across(to.columns, [&](auto d, Index i) HWY_ATTR {
      hn::StoreU(hn::Add(hn::LoadU(d, to.data + i), hn::LoadU(d, from.data + i)), d, to.data + i);
    });
  }
}

void tanh_of(const float* input, float* output, Index count) {
  across(count, [&](auto d, Index i)
                    HWY_ATTR { hn::StoreU(squash(d, hn::LoadU(d, input + i)), d, output + i); });
}

void lstm_forward(const LstmStep& step, float* output) {
  across(step.hidden, [step, output, h = step.hidden](auto d, Index i) HWY_ATTR {
    float* gates = step.gates + i;
    const auto in = logistic(d, hn::LoadU(d, gates));
    const auto forget = logistic(d, hn::LoadU(d, gates + h));
    const auto out = logistic(d, hn::LoadU(d, gates + 2 * h));
    const auto candidate = squash(d, hn::LoadU(d, gates + 3 * h));
    const auto cell = hn::MulAdd(forget, hn::LoadU(d, step.last_cell + i), hn::Mul(in, candidate));
    hn::StoreU(in, d, gates);
    hn::StoreU(forget, d, gates + h);
    hn::StoreU(out, d, gates + 2 * h);
    hn::StoreU(candidate, d, gates + 3 * h);
    hn::StoreU(cell, d, step.cell + i);
    hn::StoreU(hn::Mul(out, squash(d, cell)), d, output + i);
  });
}

void lstm_backward(const LstmStep& step, const float* of_output, float* of_cell) {
  across(step.hidden, [step, of_output, of_cell, h = step.hidden](auto d, Index i) HWY_ATTR {
    float* gates = step.gates + i;
    const auto one = hn::Set(d, 1);
    const auto in = hn::LoadU(d, gates);
    const auto forget = hn::LoadU(d, gates + h);
    const auto out = hn::LoadU(d, gates + 2 * h);
    const auto candidate = hn::LoadU(d, gates + 3 * h);
    const auto squashed = squash(d, hn::LoadU(d, step.cell + i));
    const auto passed = hn::Mul(hn::LoadU(d, of_output + i), out);
    const auto total =
        hn::MulAdd(passed, hn::NegMulAdd(squashed, squashed, one), hn::LoadU(d, of_cell + i));
    const auto written = hn::Mul(total, in);
    const auto kept = hn::Mul(total, forget);
    hn::StoreU(hn::Mul(hn::Mul(written, candidate), hn::Sub(one, in)), d, gates);
    hn::StoreU(hn::Mul(hn::Mul(kept, hn::LoadU(d, step.last_cell + i)), hn::Sub(one, forget)), d,
               gates + h);
    hn::StoreU(hn::Mul(hn::Mul(passed, squashed), hn::Sub(one, out)), d, gates + 2 * h);
    hn::StoreU(hn::Mul(written, hn::NegMulAdd(candidate, candidate, one)), d, gates + 3 * h);
    // A gradient that has faded away would turn subnormal, which is slow.
    hn::StoreU(hn::IfThenZeroElse(hn::Lt(hn::Abs(kept), hn::Set(d, 1e-20F)), kept), d, of_cell + i);
  });
}

void adam_update(const AdamStep& step, Parameter& parameter, float* mean, float* square) {
  float* values = parameter.value.values.data();
  float* gradients = parameter.gradient.values.data();
  across(parameter.value.size(), [=](auto d, Index i) HWY_ATTR {
    // The tiny constant keeps an idle weight's moments from subnormal numbers.
    const auto remember = [&](float* moment, float memory, auto news) HWY_ATTR {
      const auto next = hn::MulAdd(hn::Set(d, memory), hn::LoadU(d, moment),
                                   hn::MulAdd(hn::Set(d, 1 - memory), news, hn::Set(d, 1e-30F)));
      hn::StoreU(next, d, moment);
      return next;
    };
    const auto gradient = hn::Mul(hn::Set(d, step.gradient_scale), hn::LoadU(d, gradients + i));
    const auto first = remember(mean + i, step.mean_memory, gradient);
    const auto second = remember(square + i, step.square_memory, hn::Mul(gradient, gradient));
    const auto size =
        hn::Add(hn::Sqrt(hn::Mul(hn::Set(d, step.unbias), second)), hn::Set(d, 1e-8F));
    hn::StoreU(hn::NegMulAdd(hn::Set(d, step.rate), hn::Div(first, size),
                             hn::Mul(hn::Set(d, step.kept), hn::LoadU(d, values + i))),
               d, values + i);
    hn::StoreU(hn::Zero(d), d, gradients + i);
  });
}

}  // namespace attune::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::neural {

HWY_EXPORT(add_short_product);
HWY_EXPORT(copy_rows);
HWY_EXPORT(add_rows);
HWY_EXPORT(tanh_of);
HWY_EXPORT(lstm_forward);
HWY_EXPORT(lstm_backward);
HWY_EXPORT(adam_update);

void add_short_product(MatrixView<const float> a, MatrixView<const float> b, MatrixView<float> c) {
  HWY_DYNAMIC_DISPATCH(add_short_product)(a, b, c);
}

void copy_rows(MatrixView<const float> from, MatrixView<float> to) {
  HWY_DYNAMIC_DISPATCH(copy_rows)(from, to);
}

void add_rows(MatrixView<const float> from, MatrixView<float> to) {
  HWY_DYNAMIC_DISPATCH(add_rows)(from, to);
}

void tanh_of(const float* input, float* output, Index count) {
  HWY_DYNAMIC_DISPATCH(tanh_of)(input, output, count);
}

void lstm_forward(const LstmStep& step, float* output) {
  HWY_DYNAMIC_DISPATCH(lstm_forward)(step, output);
}

void lstm_backward(const LstmStep& step, const float* of_output, float* of_cell) {
  HWY_DYNAMIC_DISPATCH(lstm_backward)(step, of_output, of_cell);
}

void adam_update(const AdamStep& step, Parameter& parameter, float* mean, float* square) {
  HWY_DYNAMIC_DISPATCH(adam_update)(step, parameter, mean, square);
}

}  // namespace attune::neural
#endif
