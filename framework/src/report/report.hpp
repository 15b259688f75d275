#pragma once

#include <deque>
#include <string>
#include <vector>

#include "attune/scenario.hpp"
#include "report/track.hpp"
#include "runtime/assembly.hpp"

namespace attune {

struct RunHeading {
  std::string title;
  std::uint64_t seed = 0;
  std::vector<std::string> set;
  std::string failure;  ///< Empty if the run came to its end.
};

/// Collects the frames of every view while it exists, and makes one self-contained page of them.
class Report {
 public:
  Report(const Assembly& assembly, const Time& clock);

  std::string page(const RunHeading& heading, const Outcome& outcome) const;

 private:
  const Assembly& assembly_;
  TrackPool pool_;
  std::deque<Track> tracks_;
};

}  // namespace attune
