#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "attune/text.hpp"
#include "readers.hpp"

namespace attune {
namespace {

constexpr std::size_t max_stamped_values = 50'000'000;

struct Header {
  bool has_times = false;
  bool has_labels = false;
  bool is_equal_length = false;
  std::vector<std::string> labels;  ///< With their case folded, as aeon compares them.
  std::size_t channels = 0;         ///< Zero until known, like `length`.
  std::size_t length = 0;
};

void read_tag(std::string_view line, const Location& where, Header& header) {
  std::istringstream words(fold_case(line));
  std::string tag;
  std::string value;
  words >> tag >> value;
  const auto truth = [&] {
    if (value == "true" || value == "false") return value == "true";
    throw InputError(where, tag + " is neither true nor false", "Write one of them after it.");
  };
  const auto count = [&] {
    const double number = parse_number(value).value_or(0);
    if (number >= 1 && number < 1e9) return static_cast<std::size_t>(number);
    throw InputError(where, tag + " has no count", "Write a whole number after it.");
  };
  if (tag == "@timestamps") header.has_times = truth();
  if (tag == "@equallength") header.is_equal_length = truth();
  if (tag == "@univariate" && truth()) header.channels = 1;
  if (tag == "@dimensions" || tag == "@dimension") header.channels = count();
  if (tag == "@serieslength" && header.is_equal_length) header.length = count();
  if (tag == "@targetlabel" && truth())
    throw InputError(where, "the file holds regression targets", "Give each series a class label.");
  if (tag == "@classlabel") {
    header.has_labels = truth();
    for (std::string label; words >> label;) header.labels.push_back(label);
  }
}

void read_values(const std::vector<std::string>& channels, Series& series) {
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const std::vector<std::string> cells = split(channels[channel], ",");
    if (channel == 0) series.values.resize(cells.size() * channels.size());
    if (cells.size() != series.size()) {
      throw InputError(series.where,
                       fmt::format("channel {} has {} values, and the first {}", channel + 1,
                                   cells.size(), series.size()),
                       "Give all channels the same length, with ? where a value is missing.");
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) {
        throw InputError(series.where, fmt::format("channel {} has an empty value", channel + 1),
                         "Remove the stray comma, or write ? where a value is missing.");
      }
      series.values[i * channels.size() + channel] = number_or_gap(cells[i], series.where);
    }
  }
}

/// Each channel has times of its own, so it has a gap wherever only others were sampled.
void read_stamped_values(const std::vector<std::string>& channels, Series& series) {
  std::map<double, std::vector<double>> samples;
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const std::vector<std::string> cells = split(channels[channel], ",");
    double latest = -HUGE_VAL;
    for (std::size_t i = 0; i < cells.size() && !channels[channel].empty(); i += 2) {
      const bool is_pair =
          i + 1 < cells.size() && cells[i].starts_with('(') && cells[i + 1].ends_with(')');
      const auto time = is_pair ? parse_number(trim(cells[i].substr(1))) : std::nullopt;
      if (!time || *time <= latest) {
        throw InputError(series.where,
                         fmt::format("'{:.40}' does not start a later sample", cells[i]),
                         "Write (time,value) pairs, with rising times in seconds.");
      }
      if (samples.size() * channels.size() > max_stamped_values) {
        throw InputError(series.where, "the series has more than 50 million values and gaps",
                         "Sample its channels at the same times.");
      }
      latest = *time;
      samples.try_emplace(latest, channels.size(), NAN).first->second[channel] =
          number_or_gap(cells[i + 1].substr(0, cells[i + 1].size() - 1), series.where);
    }
  }
  for (const auto& [time, values] : samples) {
    series.times.push_back(time);
    series.values.append_range(values);
  }
}

Series read_line(std::string_view line, const Location& where, Header& header) {
  Series series{.where = where};
  std::vector<std::string> channels = split(line, ":");
  if (header.has_labels) {
    const std::string label = channels.back();
    channels.pop_back();
    const bool is_listed =
        header.labels.empty() || std::ranges::contains(header.labels, fold_case(label));
    if (channels.empty() || !is_listed) {
      throw InputError(where, fmt::format("'{:.40}' is not one of the header's labels", label),
                       "End the line with a colon and a label that @classLabel lists.");
    }
    series.stretches = {{label}};
  }
  if (header.channels == 0) header.channels = channels.size();
  if (channels.size() != header.channels) {
    throw InputError(
        where, fmt::format("the series has {} channels, not {}", channels.size(), header.channels),
        "Part the channels with colons, and check @dimensions and @classLabel.");
  }
  series.channels = channels.size();
  header.has_times ? read_stamped_values(channels, series) : read_values(channels, series);
  if (header.length == 0) header.length = series.size();
  if (header.is_equal_length && !header.has_times && series.size() != header.length) {
    throw InputError(where,
                     fmt::format("the series has {} samples, not {}", series.size(), header.length),
                     "Complete it, or write '@equalLength false' in the header.");
  }
  return series;
}

}  // namespace

std::vector<Series> read_ts(std::string_view text, const std::string& file) {
  std::vector<Series> all;
  Header header;
  bool is_in_data = false;
  for (Location where{file, 1}; !text.empty(); ++where.line) {
    const std::string_view line = trim(take_line(text));
    if (line.empty() || line.starts_with('#') || line.starts_with('%')) continue;
    if (is_in_data) {
      all.push_back(read_line(line, where, header));
      all.back().id = std::to_string(all.size());
    } else if (line.starts_with('@')) {
      read_tag(line, where, header);
      is_in_data = fold_case(line) == "@data";
    } else {
      throw InputError(where, "this line comes before @data, and is no tag",
                       "Put '@data' above the series, and # before a comment.");
    }
  }
  return all;
}

}  // namespace attune
