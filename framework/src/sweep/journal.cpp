#include "sweep/journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "config/json.hpp"

// A line is `[index, status, error, [metric, ...]]`, a tab, and the curves. JSON has no bare tabs.

namespace attune::sweep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::array status_names{"passed", "unmet", "failed", "interrupted"};

double number_in(const Json& json) { return json.is_number() ? json.get<double>() : NAN; }

}  // namespace

const char* name_of(Run::Status status) {
  return status_names.at(static_cast<std::size_t>(status));
}

JournalWriter::JournalWriter(const fs::path& sweep_folder)
    : path_(sweep_folder / "journal"), file_(nullptr, std::fclose) {}

void JournalWriter::add(std::size_t index, const Run& run, const std::string& curves) {
  if (!file_) {
    create_folder(path_);
    // Names sort by time, so that a run's latest attempt is read last.
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    path_ /= fmt::format("{:020}-{:08x}", now.count(), std::random_device()());
    file_.reset(std::fopen(path_.c_str(), "wxe"));
    if (!file_) throw write_failure(path_);
  }
  std::string line =
      fmt::format("[{},\"{}\",{},[", index, name_of(run.status), json_string(run.error));
  for (const double& value : run.metrics) {
    if (&value != run.metrics.data()) line += ',';
    line += std::isfinite(value) ? fmt::to_string(value) : "null";
  }
  line.append("]]\t").append(curves).append("\n");
  if (std::fwrite(line.data(), 1, line.size(), file_.get()) != line.size() ||
      std::fflush(file_.get()) != 0) {
    throw write_failure(path_);
  }
}

Journal::Journal(const fs::path& sweep_folder, std::size_t run_count, std::size_t metric_count)
    : folder_(sweep_folder / "journal"),
      metric_count_(metric_count),
      runs_(run_count,
            {.metrics = std::vector<double>(metric_count, NAN), .error = "it has not run"}),
      curves_(run_count) {
  read();
}

void Journal::read() {
  if (!fs::exists(folder_)) return;
  for (const fs::path& file : fs::directory_iterator(folder_)) bytes_read_.try_emplace(file);
  for (auto& [file, offset] : bytes_read_) {
    std::ifstream stream(file, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(offset));
    // A line with no ending is torn, or still being written.
    for (std::string line; std::getline(stream, line) && !stream.eof(); offset += line.size() + 1)
      take(line, {&file, offset});
  }
}

void Journal::take(std::string_view line, Place place) {
  // After a power cut, a stretch of a file may be zeros.
  const std::size_t tab = line.find('\t');
  if (tab == line.npos || line.contains('\0')) return;
  const Json entry = Json::parse(line.substr(0, tab), nullptr, false);
  if (!entry.is_array() || entry.size() != 4 || entry[0] >= runs_.size()) return;
  const auto status = std::ranges::find(status_names, entry[1].get<std::string>());
  const auto index = entry[0].get<std::size_t>();
  Run& run = runs_[index];
  if (status == status_names.end() || run.has_ended()) return;

  run.status = static_cast<Run::Status>(status - status_names.begin());
  run.error = entry[2].get<std::string>();
  for (std::size_t i = 0; i < std::min(metric_count_, entry[3].size()); ++i)
    run.metrics[i] = number_in(entry[3][i]);
  if (line.substr(tab + 1) != "[]") curves_[index] = {place.file, place.offset + tab + 1};
}

std::vector<Curve> Journal::curves_of(std::size_t run) const {
  std::vector<Curve> curves;
  if (curves_[run].file == nullptr) return curves;
  std::ifstream stream(*curves_[run].file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(curves_[run].offset));
  std::string text;
  std::getline(stream, text);
  for (const Json& track : Json::parse(text)) {
    const auto names = track.value("lines", std::vector<std::string>());
    const std::string axis = track.value("axis", "");
    const std::size_t first = curves.size();
    for (const Json& frame : track.at("frames")) {
      for (std::size_t i = 0; i < frame[1].size(); ++i) {
        if (first + i == curves.size()) {
          curves.push_back({track.at("owner"), track.at("title"),
                            i < names.size() ? names[i] : std::to_string(i + 1),
                            axis.empty() ? "time (s)" : axis});
        }
        if (frame[1][i].is_number()) curves[first + i].points.push_back({frame[0], frame[1][i]});
      }
    }
  }
  return curves;
}

}  // namespace attune::sweep
