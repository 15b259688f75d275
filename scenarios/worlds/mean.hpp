#pragma once

#include <cmath>

namespace attune {

/// A running mean that can be a metric: `value` is NaN, which is no value, until one is added.
struct Mean {
  double value = NAN;
  double count = 0;

  void add(double sample) {
    total_ += sample;
    value = total_ / ++count;
  }
  void add_percent(bool holds) { add(holds ? 100 : 0); }

 private:
  double total_ = 0;
};

}  // namespace attune
