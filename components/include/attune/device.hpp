#pragma once

#include <chrono>

#include "attune/component.hpp"

namespace attune {

/// A component that deals with real hardware. It opens that only when the run starts, and then
/// looks at it every 10 ms. It refuses a simulated run, in which a robot would move unchecked.
class Device : public Component {
 public:
  static constexpr Duration period = 10ms;

  void declare(Declaration& self) final {
    self.timer(clock_, &Device::tick);
    describe(self);
  }

  void start() final {
    opened_ = std::chrono::steady_clock::now() - now();
    open();
    clock_.every(period);
  }

 protected:
  /// As `declare`.
  virtual void describe(Declaration& self) = 0;
  virtual void open() = 0;
  /// It must not wait.
  virtual void poll() = 0;

 private:
  void tick() {
    // Time may also run ahead while it makes up for components that were slow to start.
    constexpr Duration most_ahead = 30s;
    if (opened_ + now() > std::chrono::steady_clock::now() + most_ahead) {
      throw InputError({}, "it is a real device, and this run is not on the wall clock",
                       "Use 'attune serve'.");
    }
    poll();
  }

  Timer clock_;
  std::chrono::steady_clock::time_point opened_;
};

}  // namespace attune
