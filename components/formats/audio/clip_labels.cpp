#include "attune/formats/clip_labels.hpp"

#include "attune/formats/table.hpp"
#include "attune/text.hpp"

namespace attune {

std::vector<Clip> read_clips(const std::filesystem::path& data, const std::string& column,
                             const std::string& blank) {
  if (column == "label" && blank.empty()) return read_clips(data, Labels::required);
  const Table table(data, {"path", column});
  const std::size_t place = table.column(column);
  auto clips = read_clips(data, Labels::optional);
  for (std::size_t i = 0; i < clips.size(); ++i) {
    const std::string_view label = trim(table.rows().at(i).cells[place]);
    clips[i].label = label.empty() ? blank : label;
  }
  std::erase_if(clips, [](const Clip& clip) { return clip.label.empty(); });
  return clips;
}

}  // namespace attune
