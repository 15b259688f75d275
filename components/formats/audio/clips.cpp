#include "attune/formats/clips.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "attune/files.hpp"
#include "attune/formats/table.hpp"
#include "attune/input_log.hpp"
#include "attune/text.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::contains(extensions, fold_case(file.extension().string()));
}

std::vector<Clip> clips_in_table(const fs::path& list, Labels labels) {
  const Table table(list, labels == Labels::required ? std::vector<std::string>{"path", "label"}
                                                     : std::vector<std::string>{"path"});
  const std::array columns{table.find("path"), table.find("label"), table.find("speaker")};
  Problems problems;
  std::vector<Clip> clips;
  for (const Table::Row& row : table.rows()) {
    const auto cell = [&](std::size_t i) {
      return columns[i] ? std::string(trim(row.cells[*columns[i]])) : "";
    };
    const Clip& clip = clips.emplace_back(
        Clip{cell(0), table.path(row, *columns[0]), cell(1), cell(2), table.where(row)});
    std::error_code missing;
    if (!fs::is_regular_file(clip.file, missing)) {
      problems.add(clip.where, "there is no file '" + clip.file.string() + "'",
                   "A path in a list is relative to the list.");
    } else if (labels == Labels::required && clip.label.empty()) {
      problems.add(clip.where, "the clip has no label", "Give it one, or remove the row.");
    } else if (clip.label.find_first_of("\r\n") != std::string::npos) {
      problems.add(clip.where, "the label has a line break in it", "Write it on one line.");
    }
  }
  problems.throw_if_any();
  return clips;
}

std::vector<Clip> clips_in_folder(const fs::path& folder, Labels labels) {
  std::vector<Clip> clips;
  const auto walk =
      fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink);
  for (const fs::path& file : std::set<fs::path>(walk, {})) {
    const fs::path inner = file.lexically_relative(folder);
    // Hidden files, notes and lists lie beside recordings. Whatever else is there must be audio.
    const bool is_hidden = std::ranges::any_of(
        inner, [](const fs::path& part) { return part.string().starts_with('.'); });
    if (is_hidden || !fs::is_regular_file(file) ||
        has_extension(file, {"", ".csv", ".db", ".ini", ".json", ".md", ".tsv", ".txt"})) {
      continue;
    }
    const std::string label = inner.has_parent_path() ? inner.begin()->string() : "";
    if (labels == Labels::required && label.empty()) {
      throw InputError({file.string()}, "the recording has no label",
                       "Move it into a subfolder named for its label.");
    }
    clips.push_back({inner.string(), file, label, "", {file.string()}});
  }
  return clips;
}

}  // namespace

std::vector<Clip> read_clips(const fs::path& data, Labels labels) {
  const bool is_folder = fs::is_directory(data);
  if (!is_folder && labels == Labels::optional && !has_extension(data, {".csv", ".tsv", ".txt"})) {
    return {{data.string(), data, "", "", {data.string()}}};
  }
  auto clips = is_folder ? clips_in_folder(data, labels) : clips_in_table(data, labels);
  if (clips.empty()) {
    throw InputError(
        {data.string()}, "there are no clips here",
        "Give a list with a row for each, or a folder with a subfolder for each label.");
  }
  for (const Clip& clip : clips) note_input(clip.file);
  return clips;
}

bool is_word_list(const fs::path& data) { return has_extension(data, {".txt"}); }

std::vector<std::string> read_word_list(const fs::path& file) {
  constexpr std::size_t longest = 80;
  const std::string text = read_text(file, megabyte);
  std::vector<std::string> words;
  std::set<std::string> seen;
  Location where{file.string(), 1};
  for (std::string_view rest = text; !rest.empty(); ++where.line) {
    const std::string word(trim(take_line(rest)));
    if (word.empty() || word.starts_with('#')) continue;
    if (word.size() > longest || word.find_first_of(",;\t") != std::string::npos) {
      throw InputError(where, "the line is not one word or short phrase",
                       "Put each on a line of its own. A list of recordings ends in .csv.");
    }
    if (word.starts_with('_')) {
      throw InputError(where, "'" + word + "' is a label for recordings, not a word",
                       "Remove the line.");
    }
    if (seen.insert(fold_case(word)).second) words.push_back(word);
  }
  if (words.empty())
    throw InputError({file.string()}, "the list has no words", "Put one on each line.");
  return words;
}

}  // namespace attune
