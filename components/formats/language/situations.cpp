#include "attune/formats/situations.hpp"

#include "attune/files.hpp"
#include "attune/value.hpp"
#include "spellings.hpp"

namespace attune {
namespace {

Percept percept_from(const Value& item) {
  Percept percept{std::string(trim((item.is_map() ? item.at("name") : item).text()))};
  if (!item.is_map()) return percept;
  for (const auto& [key, value, where] : item.entries()) {
    if (key == "probability") {
      percept.probability = value.number();
    } else if (key == "modality") {
      percept.modality = value.text();
    } else if (key != "name") {
      throw InputError(where, "a percept has no key '" + key + "'",
                       suggest(key, {"name", "probability", "modality"}));
    }
  }
  if (percept.probability < 0 || percept.probability > 1) {
    throw InputError(item.where, "the probability of '" + percept.name + "' is not from 0 to 1",
                     "Give it as a fraction.");
  }
  return percept;
}

}  // namespace

void read_situations(const std::filesystem::path& file,
                     const std::function<void(const Situation&, int line)>& each) {
  const std::string text = read_text(file, 2048 * megabyte);
  if (trim(text).empty())
    throw InputError({file.string()}, "the file is empty", "Give it a line for each situation.");
  Spellings spellings;
  Location where{file.string(), 1};
  for (std::string_view rest = text; !rest.empty(); ++where.line) {
    const std::string_view line = trim(take_line(rest));
    if (line.empty()) continue;
    if (line.size() > megabyte || !line.starts_with('{')) {
      throw InputError(
          where, "the line is not one situation of at most 1 MB",
          R"(Write each on a line of its own: {"utterance": "...", "percepts": ["..."]}.)");
    }
    const Value fields = parse_json(line, where);
    Situation situation{fields.at("utterance").text()};
    for (const Value& item : fields.at("percepts").items())
      spellings.unify(situation.percepts.emplace_back(percept_from(item)).name);
    each(situation, where.line);
  }
}

}  // namespace attune
