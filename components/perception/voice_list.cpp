#include "voice_list.hpp"

#include <algorithm>

#include "attune/formats/table.hpp"

namespace attune::voice {
namespace {

FrameStream read_stream(const std::filesystem::path& file, Time onset, Time offset) {
  const Table table(file, {"timestamp"});
  // These of OpenFace's columns are about the frame, and not about the face.
  auto columns =
      table.columns_of_numbers({"frame", "face_id", "timestamp", "confidence", "success"});
  // By name, so that a file with its columns in another order means the same.
  std::ranges::sort(columns, {}, [&](std::size_t i) { return fold_case(table.columns()[i]); });
  const auto success = table.find("success");
  const std::size_t timestamp = table.column("timestamp");
  FrameStream stream{columns.size()};
  for (const Table::Row& row : table.rows()) {
    const double time = table.number(row, timestamp);
    if (time < to_seconds(onset) || time > to_seconds(offset) ||
        (success && table.number(row, *success) == 0))
      continue;
    for (const std::size_t column : columns)
      stream.values.push_back(static_cast<float>(table.number(row, column)));
  }
  if (stream.values.empty())
    throw InputError({file.string()}, "it has no features during its clip's speech",
                     "Give 'timestamp' in seconds from the start of the clip.");
  return stream;
}

}  // namespace

std::vector<FrameStream> ListedClip::read_streams(Time onset, Time offset) const {
  std::vector<FrameStream> read;
  for (const auto& file : streams) read.push_back(read_stream(file, onset, offset));
  return read;
}

void ListColumns::declare(Options& options) {
  options.option("column", column, "The clip list's column of labels");
  options.option("blank", blank,
                 "The label of a row whose own is empty. Without it the row "
                 "is left out");
  options.option("streams", streams,
                 "For attention and pooled: the list's columns that name a CSV of per-frame "
                 "features for each clip");
}

std::vector<ListedClip> ListColumns::read(const std::filesystem::path& data, Labels labels) const {
  std::vector<ListedClip> listed;
  for (Clip& clip :
       labels == Labels::required ? read_clips(data, column, blank) : read_clips(data, labels))
    listed.push_back({std::move(clip)});
  for (const std::string& stream : streams) {
    const Table table(data, {"path", stream});
    const std::size_t place = table.column(stream);
    for (ListedClip& each : listed) {
      const auto row =
          std::ranges::lower_bound(table.rows(), each.clip.where.line, {}, &Table::Row::line);
      each.streams.push_back(table.path(*row, place));
    }
  }
  return listed;
}

}  // namespace attune::voice
