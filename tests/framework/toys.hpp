#pragma once

// Small components that know nothing of cognition, to test the framework with.

#include "attune/message.hpp"
#include "attune/registry.hpp"

namespace attune::test {

struct Number {
  double value = 0;
  ATTUNE_MESSAGE(Number, value)
};

struct Note {
  std::string text;
  ATTUNE_MESSAGE(Note, text)
};

/// toy.ticker sends `first`, `first + 1`, ... each `period`, or random numbers.
/// toy.relay adds `add` and passes on `copies`, `takes` its time, and throws at `fail_at`.
/// toy.tally has the metrics `count`, `sum` and `digits` (the numbers in order of arrival).
/// It saves its sum as state, and publishes it as `total`.
/// toy.notes takes Notes, toy.oracle sends the truth, and toy.spinner never lets its timer wait.
/// toy.mean learns the mean of a file of numbers, times `scale`.
const Registry& toys();

/// How often any toy.mean has been trained in this process.
int trainings();

}  // namespace attune::test
