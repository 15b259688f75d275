#include <fmt/core.h>

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>

#include "attune/sweep.hpp"

namespace attune {
namespace {

auto student(std::size_t count) {
  namespace policies = boost::math::policies;
  using InDoubles = policies::policy<policies::promote_double<false>>;
  return boost::math::students_t_distribution<double, InDoubles>(static_cast<double>(count - 1));
}

}  // namespace

Estimate Estimate::of(const std::vector<double>& values) {
  // Welford's method, which gives equal values exactly their own mean and no spread.
  Estimate estimate;
  double mean = 0;
  double squares = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    const double step = value - mean;
    mean += step / static_cast<double>(++estimate.count);
    squares += step * (value - mean);
  }
  if (estimate.count > 0) estimate.mean = mean;
  if (estimate.count < 2) return estimate;
  const auto count = static_cast<double>(estimate.count);
  estimate.deviation = std::sqrt(squares / (count - 1));
  const double reach =
      quantile(student(estimate.count), 0.975) * estimate.deviation / std::sqrt(count);
  estimate.low = mean - reach;
  estimate.high = mean + reach;
  return estimate;
}

double Estimate::p_value() const {
  const double t = std::abs(mean) / deviation * std::sqrt(static_cast<double>(count));
  return std::isfinite(t) ? 2 * cdf(student(count), -t) : NAN;
}

std::string Estimate::text() const {
  if (count == 0) return "none";
  const double width = high - low;
  if (!(width > 0) || !std::isfinite(width)) return fmt::format("{:.5g}", mean);
  const int decimals = std::max(1 - static_cast<int>(std::floor(std::log10(width))), 0);
  if (decimals > 6 || width > 1e9) return fmt::format("{:.4g} [{:.4g}, {:.4g}]", mean, low, high);
  return fmt::format("{0:.{3}f} [{1:.{3}f}, {2:.{3}f}]", mean, low, high, decimals);
}

}  // namespace attune
