#include "bank.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "intention/combs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace attune::intention::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Bank::comb_size> tag;

/// Some forks, side by side. A fork's traces lie a power of two apart, where they would all compete
/// for one set of the cache, so each pass over a stretch touches only a few of them.
struct Stretch {
  static constexpr std::size_t most = 16 * Bank::comb_size;

  float* trace(Bank::Trace trace) const { return first + trace * bank_size; }

  float* first = nullptr;
  std::size_t bank_size = 0;
  std::size_t size = 0;
};

/// Sets the traces of the present, and how each fork leans at this step.
HWY_INLINE void predict(const CombStep& step, Stretch forks, float* HWY_RESTRICT leans) {
  const auto one = hn::Set(tag, 1);
  const auto onset_rate = hn::Set(tag, step.onset_rate);
  const auto first_comb = (forks.first - step.traces.data()) / Bank::comb_size;
  const std::uint32_t* all_taps = step.taps.data();
  const float* tuning = step.tuning;
  const float* line = step.line;
  for (std::size_t i = 0; i < forks.size; i += hn::Lanes(tag)) {
    const std::size_t comb = first_comb + i / Bank::comb_size;
    const std::uint32_t* taps = all_taps + comb * (Bank::taps_per_fork + 1);
    const float* rows = tuning + comb * Bank::row_count * Bank::comb_size + i % Bank::comb_size;
    const auto row = [&](std::size_t index)
                         HWY_ATTR { return hn::LoadU(tag, rows + index * Bank::comb_size); };

    auto error = row(Bank::bias) - hn::Set(tag, line[taps[Bank::taps_per_fork]]);
    for (std::size_t tap = 0; tap < Bank::taps_per_fork; ++tap)
      error = hn::MulAdd(row(Bank::first_weight + tap), hn::Set(tag, line[taps[tap]]), error);
    const auto leak = hn::Max(row(Bank::leak), onset_rate);
    const auto lean = hn::CopySignToAbs(one, error - row(Bank::threshold));
    const auto was = hn::LoadU(tag, forks.trace(Bank::integrated_error) + i);
    const auto integrated = hn::Min(hn::Set(tag, error_bound),
                                    hn::MulAdd(leak, hn::Abs(error) * row(Bank::gain) - was, was));

    // exp(-y^2 / 2), as (1 - y^2 / 32)^16.
    auto responsibility = hn::NegMulAdd(integrated * integrated, hn::Set(tag, 1.0F / 32), one);
    for (int squaring = 0; squaring < 4; ++squaring) responsibility *= responsibility;
    const auto leant = hn::LoadU(tag, forks.trace(Bank::lean_now) + i);
    hn::StoreU(hn::MulAdd(leak, lean - leant, leant), tag, forks.trace(Bank::lean_now) + i);
    hn::StoreU(integrated, tag, forks.trace(Bank::integrated_error) + i);
    hn::StoreU(responsibility, tag, forks.trace(Bank::responsibility) + i);
    hn::StoreU(lean, tag, leans + i);
  }
}

HWY_INLINE void update(float* trace, const float* news, std::size_t size, const auto& rule) {
  for (std::size_t i = 0; i < size; i += hn::Lanes(tag))
    hn::StoreU(rule(hn::LoadU(tag, trace + i), hn::LoadU(tag, news + i)), tag, trace + i);
}

void step_combs(const CombStep& step) {
  const auto mean = [](float rate) HWY_ATTR {
    return [rate](auto was, auto now)
               HWY_ATTR { return hn::MulAdd(hn::Set(tag, rate), now - was, was); };
  };
  const auto peak = [](float decay) HWY_ATTR {
    return [decay](auto was, auto now) HWY_ATTR { return hn::Max(was * hn::Set(tag, decay), now); };
  };
  const auto tally = [rate = step.tally_rate](auto was, auto now)
                         HWY_ATTR { return hn::MulAdd(now, hn::Set(tag, rate), was); };
  const std::size_t size = step.traces.size() / Bank::trace_count;
  alignas(64) std::array<float, Stretch::most> leans{};
  for (std::size_t first = 0; first < size; first += Stretch::most) {
    const Stretch forks{&step.traces[first], size, std::min(Stretch::most, size - first)};
    predict(step, forks, leans.data());
    const float* now = forks.trace(Bank::responsibility);
    update(forks.trace(Bank::mean_since_onset), now, forks.size, mean(step.onset_rate));
    update(forks.trace(Bank::peak_since_onset), now, forks.size, peak(1));
    update(forks.trace(Bank::lean_since_onset), leans.data(), forks.size, tally);
    update(forks.trace(Bank::recent_mean), now, forks.size, mean(step.recent_rate));
    update(forks.trace(Bank::recent_peak), now, forks.size, peak(step.peak_decay));
    update(forks.trace(Bank::recent_lean), leans.data(), forks.size, mean(step.recent_rate));
  }
}

}  // namespace attune::intention::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace attune::intention {
namespace {
HWY_EXPORT(step_combs);
}

void resonate(const CombStep& step) { HWY_DYNAMIC_DISPATCH(step_combs)(step); }

}  // namespace attune::intention
#endif
