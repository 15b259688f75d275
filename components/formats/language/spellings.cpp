#include "spellings.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace attune {

void Spellings::unify(std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return;
  if (text.contains('\0')) return;  // utf8proc would stop there.
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  if (!composed) throw std::bad_alloc();
  text = by_composed_form_.try_emplace(reinterpret_cast<char*>(composed.get()), text).first->second;
}

}  // namespace attune
