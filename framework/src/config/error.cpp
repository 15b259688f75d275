#include "attune/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "attune/text.hpp"

namespace attune {
namespace {

std::string describe(const Problem& problem) {
  std::string text = problem.where.file;
  if (problem.where.line > 0) text += fmt::format(":{}", problem.where.line);
  if (!text.empty()) text += ": ";
  return text + problem.cause + "." + (problem.remedy.empty() ? "" : " " + problem.remedy);
}

std::string describe(const std::vector<Problem>& problems) {
  std::vector<std::string> lines;
  for (const Problem& problem : problems) lines.push_back(describe(problem));
  return join(lines, "\n");
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(describe(problems)), problems_(std::move(problems)) {}

InputError::InputError(Location where, std::string cause, std::string remedy)
    : InputError(std::vector<Problem>{{std::move(where), std::move(cause), std::move(remedy)}}) {}

void Problems::add(Location where, std::string cause, std::string remedy) {
  problems_.push_back({std::move(where), std::move(cause), std::move(remedy)});
}

void Problems::add_all(const InputError& error, const Location& fallback) {
  for (const auto& [where, cause, remedy] : error.problems()) {
    add(where.file.empty() ? fallback : where, cause, remedy);
  }
}

void Problems::throw_if_any() const {
  if (problems_.empty()) return;
  const auto key = [](const Problem& problem) {
    return std::tie(problem.where.file, problem.where.line, problem.cause);
  };
  // A parameter or a nested file that is used twice shows its fault twice.
  auto distinct = problems_;
  std::ranges::sort(distinct, {}, key);
  distinct.erase(std::ranges::unique(distinct, {}, key).begin(), distinct.end());
  throw InputError(std::move(distinct));
}

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t most_listed = 24;
  if (known.empty()) return "There are none.";
  const std::string typed = fold_case(name.substr(0, 200));
  const auto distance = [&](const std::string& other) { return edit_distance(typed, other); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (typed.size() > 1 && distance(nearest) <= (typed.size() + 2) / 3) {
    return fmt::format("Did you mean '{}'?", nearest);
  }
  auto listed = known;
  if (listed.size() > most_listed) {
    listed.resize(most_listed);
    listed.push_back(fmt::format("or {} more", known.size() - most_listed));
  }
  return fmt::format("Choose from: {}.", join(listed, ", "));
}

}  // namespace attune
