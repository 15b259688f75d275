#include "report/track.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace attune {

Track::Track(std::string title, std::string owner, View& view, const Time& clock,
             std::size_t allowance, TrackPool* pool)
    : view_(view),
      clock_(clock),
      allowance_(allowance),
      pool_(pool),
      properties_(Value::map(
          {{"kind", view.kind_}, {"title", std::move(title)}, {"owner", std::move(owner)}})) {
  view_.track_ = this;
  if (pool_ != nullptr) pool_->tracks.push_back(this);
}

Track::~Track() { view_.track_ = nullptr; }

bool Track::is_due() const {
  return frames_.empty() || now() - frames_.back().position >= spacing_;
}

void Track::add(double position, std::string frame) {
  if (!std::isfinite(position)) return;
  ++offered_;
  // The newest frame was kept only for being the newest, if it came too soon after the one before.
  const std::size_t count = frames_.size();
  if (count >= 2 && frames_[count - 1].position - frames_[count - 2].position < spacing_ * 0.999) {
    resize(size_ - frames_.back().size());
    frames_.pop_back();
  }
  resize(size_ + frames_.emplace_back(Frame{position, std::move(frame)}).size());
  while (spare() > allowance_) thin();
  while (pool_ != nullptr && pool_->size > pool_->allowance) {
    Track& largest = *std::ranges::max(pool_->tracks, {}, &Track::spare);
    if (largest.spare() == 0) break;
    largest.thin();
  }
}

void Track::resize(std::size_t size) {
  if (pool_ != nullptr) pool_->size += size - size_;
  size_ = size;
}

void Track::thin() {
  const double mean_gap = (frames_.back().position - frames_.front().position) /
                          static_cast<double>(frames_.size() - 1);
  spacing_ = std::max({1.5 * spacing_, 2 * mean_gap, 1e-9});
  std::vector<Frame> kept;
  std::size_t size = 0;
  for (Frame& frame : frames_) {
    if (kept.empty() || frame.position - kept.back().position >= spacing_ * 0.999 ||
        &frame == &frames_.back()) {
      size += kept.emplace_back(std::move(frame)).size();
    }
  }
  frames_ = std::move(kept);
  resize(size);
}

std::string Track::json() const {
  std::string json = to_json(properties_);
  json.pop_back();
  json += fmt::format(R"(,"thinned":{},"frames":[)", offered_ > frames_.size());
  for (const Frame& frame : frames_) {
    json += fmt::format("{}[{:.9g},{}]", &frame == frames_.data() ? "" : ",", frame.position,
                        frame.json);
  }
  return json + "]}";
}

}  // namespace attune
