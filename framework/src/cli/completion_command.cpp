#include <algorithm>
#include <array>
#include <cctype>
#include <ostream>
#include <set>
#include <utility>

#include "cli/command.hpp"
#include "config/stock_files.hpp"
#include "runtime/editing.hpp"
#include "runtime/part.hpp"

namespace attune::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Each asks the program for candidates, and offers files if there are none.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> scripts{{
    {"bash", R"script(_attune() {
  local words
  # COMP_WORDS would split KEY=VALUE. The added letter keeps an empty last word.
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}x"
  words[-1]=${words[-1]%x}
  mapfile -t COMPREPLY < <("${1/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)
  [[ ${COMPREPLY[0]-} != *[=./] ]] || compopt -o nospace
}
complete -o default -F _attune attune
)script"},
    {"fish", R"script(function __attune_candidates
    set -l words (commandline -opc)
    set -l last (commandline -ct)
    $words[1] --complete $words[2..] "$last" 2>/dev/null
end
complete -c attune -f -n '__attune_candidates | string length -q' -a '(__attune_candidates)'
)script"},
    {"zsh", R"script(#compdef attune
_attune() {
  local -a found=(${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  if (($#found)); then
    compadd -Q -S '' -- ${(M)found:#*[=./]}
    compadd -Q -- ${found:#*[=./]}
  else
    compset -P '*='
    _files
  fi
}
if [[ $funcstack[1] == _attune ]]; then _attune; else compdef _attune attune; fi
)script"},
}};

/// The names in the folder that `typed` has got to, as they would be typed.
Words names_under(const fs::path& root, const fs::path& typed) {
  Words names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(root / typed.parent_path(), missing)) {
    const fs::path name = typed.parent_path() / entry.path().filename();
    if (name.string().starts_with(typed.string()))
      names.push_back(name.string() + (entry.is_directory(missing) ? "/" : ""));
  }
  return names;
}

/// None while the user's own files fit, since those come first.
Words stock_names(const std::string& typed, Prefer prefer) {
  const auto folder = find_stock(prefer == Prefer::agent ? "agents" : "scenarios", prefer);
  if (!folder || typed.find_first_of("/.~") == 0 || !names_under(".", typed).empty()) return {};
  Words names = names_under(*folder, typed);
  std::erase_if(names, [&](const std::string& name) {
    return !name.ends_with(".yaml") &&
           std::ranges::none_of(names_under(*folder, name),
                                [](auto& inner) { return inner.ends_with(".yaml"); });
  });
  return names;
}

Words for_operand(const Registry& registry, const Command& command, const std::string& operand,
                  const std::string& typed) {
  if (operand == "SHELL") return names_of(scripts);
  if (const auto prefer = stock_kind(command, operand)) return stock_names(typed, *prefer);
  if (operand != "TYPE" && operand != "[TYPE]") return {};
  Words types = registry.types();
  if (command.name == "train")
    std::erase_if(types, [&](auto& type) { return Part(registry, type, {}).learner() == nullptr; });
  return types;
}

/// One step of a dotted path at a time.
Words for_setting(const Registry& registry, const Command& command, const Words& operands,
                  const std::string& typed) {
  Words keys;
  for (std::size_t i = 0; i < std::min(operands.size(), command.operands.size()); ++i) {
    if (command.operands[i] == "TYPE") keys = keys_of_type(registry, operands[i]);
    const auto prefer = stock_kind(command, command.operands[i]);
    if (!prefer) continue;
    const auto stock = fs::exists(operands[i]) ? std::nullopt : find_stock(operands[i], *prefer);
    keys = keys_of_file(registry, stock.value_or(operands[i]));
  }
  for (std::string& key : keys) {
    const std::size_t dot = key.find('.', typed.size());
    key = dot == std::string::npos ? key + "=" : key.substr(0, dot + 1);
  }
  return keys;
}

Words candidates(const Registry& registry, const std::vector<Command>& commands,
                 const Words& words) {
  if (words.size() == 1) return names_of(commands);
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (command == commands.end()) return {};
  Words operands;
  const Flag* open_flag = nullptr;
  for (const std::string& word : Words(words.begin() + 1, words.end() - 1)) {
    if (std::exchange(open_flag, nullptr) != nullptr) continue;
    if (!word.starts_with('-')) operands.push_back(word);
    for (const Flag& flag : command->flags) {
      if (word == "--" + flag.name && !flag.value.empty()) open_flag = &flag;
    }
  }
  const std::string& typed = words.back();
  if (open_flag != nullptr) {
    return open_flag->value.starts_with("KEY=") ? for_setting(registry, *command, operands, typed)
                                                : Words();
  }
  if (!typed.starts_with('-') && operands.size() < command->operands.size())
    return for_operand(registry, *command, command->operands[operands.size()], typed);
  Words flags{"--help"};
  for (const Flag& flag : command->flags) flags.push_back("--" + flag.name);
  return flags;
}

Status completion(const Call& call) {
  for (const auto& [shell, script] : scripts) {
    if (shell != call.text("SHELL")) continue;
    call.console.out << script;
    return success;
  }
  throw InputError({}, "there is no completion for '" + call.text("SHELL") + "'",
                   suggest(call.text("SHELL"), names_of(scripts)));
}

}  // namespace

Status complete(const Registry& registry, const std::vector<Command>& commands, Words words,
                const Console& console) {
  if (words.empty()) words.emplace_back();
  const Words found = candidates(registry, commands, words);
  for (const std::string& word : std::set(found.begin(), found.end())) {
    // Names come from files, and the shell puts them on its line unquoted.
    const bool is_plain = std::ranges::all_of(word, [](unsigned char letter) {
      return std::isalnum(letter) != 0 ||
             std::string_view("-_./=").contains(static_cast<char>(letter));
    });
    if (is_plain && word.starts_with(words.back())) console.out << word << "\n";
  }
  return success;
}

Command completion_command() {
  return {.name = "completion",
          .summary = "Print the script that completes commands in bash, fish or zsh",
          .operands = {"SHELL"},
          .run = completion,
          .needs_types = false};
}

}  // namespace attune::cli
