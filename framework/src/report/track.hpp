#pragma once

#include <string>
#include <vector>

#include "attune/views.hpp"

namespace attune {

/// An allowance of memory that tracks share. When it is used up, the largest of them is thinned.
struct TrackPool {
  std::size_t allowance = 0;
  std::size_t size = 0;
  std::vector<Track*> tracks;
};

/// The frames of one view, as JSON, within a fixed allowance of memory.
///
/// When the allowance is used up, frames are thinned to an even spacing and later ones keep to it.
/// The newest frame is always kept, so a view ends as its component left it.
class Track {
 public:
  Track(std::string title, std::string owner, View& view, const Time& clock, std::size_t allowance,
        TrackPool* pool = nullptr);
  Track(const Track&) = delete;
  Track& operator=(const Track&) = delete;
  ~Track();

  std::string_view kind() const { return view_.kind_; }
  double now() const { return to_seconds(clock_); }
  bool is_due() const;
  void set(std::string_view property, Value value) { properties_[property] = std::move(value); }
  void add(double position, std::string frame);

  bool is_empty() const { return frames_.empty(); }
  std::string json() const;

 private:
  struct Frame {
    double position;
    std::string json;
    std::size_t size() const { return sizeof(Frame) + json.size(); }
  };

  void thin();
  void resize(std::size_t size);
  /// What thinning could free, at most.
  std::size_t spare() const { return frames_.size() > 2 ? size_ : 0; }

  View& view_;
  const Time& clock_;
  std::size_t allowance_;
  TrackPool* pool_;
  Value properties_;
  std::vector<Frame> frames_;
  std::size_t size_ = 0;
  std::size_t offered_ = 0;
  double spacing_ = 0;
};

}  // namespace attune
