#include "attune/formats/words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>

#include "attune/text.hpp"

namespace attune {
namespace {

enum class Role : std::uint8_t { letter, apostrophe, hyphen, unseen, gap };

Role role_of(utf8proc_int32_t code) {
  if (code >= 'a' && code <= 'z') return Role::letter;
  if (code == '\'' || code == U'’' || code == U'ʼ') return Role::apostrophe;
  if (code == '-' || code == '_' || code == U'‐' || code == U'‑') return Role::hyphen;
  const utf8proc_category_t category = utf8proc_category(code);
  if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) return Role::letter;
  // Such as a soft hyphen, or the joiners inside Persian and Hindi words.
  constexpr utf8proc_int32_t zero_width_space = 0x200B;
  return category == UTF8PROC_CATEGORY_CF && code != zero_width_space ? Role::unseen : Role::gap;
}

}  // namespace

std::vector<std::string> words_of(std::string_view text) {
  const std::string folded = fold_case(text);
  std::vector<std::string> words;
  words.reserve(1 + static_cast<std::size_t>(std::ranges::count(folded, ' ')));
  bool is_in_word = false;
  char joiner = 0;
  for (std::string_view rest = folded; !rest.empty();) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()),
                                         std::ssize(rest), &code);
    const std::string_view bytes =
        rest.substr(0, static_cast<std::size_t>(std::max<utf8proc_ssize_t>(length, 1)));
    rest.remove_prefix(bytes.size());
    const Role role = length > 0 ? role_of(code) : Role::gap;
    if (role == Role::letter) {
      if (!is_in_word) words.emplace_back();
      if (is_in_word && joiner != 0) words.back() += joiner;
      words.back() += bytes;
      is_in_word = true;
      joiner = 0;
    } else if (role == Role::gap || (role != Role::unseen && joiner != 0)) {
      is_in_word = false;
    } else if (role != Role::unseen) {
      joiner = role == Role::apostrophe ? '\'' : '-';
    }
  }
  return words;
}

}  // namespace attune
