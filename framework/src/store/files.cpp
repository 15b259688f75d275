#include "attune/files.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <thread>

#include "attune/input_log.hpp"
#include "store/write_failure.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

std::string last_reason() { return std::generic_category().message(errno); }

/// How many bytes at the start are UTF-8 text.
std::size_t valid_length(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  std::size_t at = 0;
  while (at < text.size() && bytes[at] != 0) {
    utf8proc_int32_t letter = 0;
    const auto length =
        bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, std::ssize(text.substr(at)), &letter);
    if (length < 0) break;
    at += static_cast<std::size_t>(length);
  }
  return at;
}

}  // namespace

RunError write_failure(const fs::path& file) {
  return RunError{fmt::format("cannot write {}: {}.", file.string(), last_reason())};
}

void create_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw RunError(fmt::format("cannot create {}: {}.", folder.string(), error.message()));
}

void prepare_to_write(const fs::path& file) {
  std::error_code unknown;
  if (fs::is_other(fs::status(file, unknown))) {
    throw RunError(fmt::format("cannot write {}: it is a device or a pipe.", file.string()));
  }
  create_folder(file.parent_path());
  if (euidaccess((file.parent_path() / ".").c_str(), W_OK) != 0) throw write_failure(file);
}

std::string read_bytes(const fs::path& file, std::size_t max_bytes) {
  note_input(file);
  const auto refuse_past = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw InputError(
        {file.string()},
        fmt::format("the file is larger than the limit of {} MB", max_bytes / megabyte),
        "Check that it is the file you meant, or split it.");
  };
  const OpenFile stream(std::fopen(file.c_str(), "rbe"), std::fclose);
  std::string bytes;
  if (stream) {
    // A pipe has no size, so it is also checked as it is read.
    const std::size_t size = fs::is_regular_file(file) ? fs::file_size(file) : 0;
    refuse_past(size);
    bytes.reserve(size);
    std::array<char, 65536> block;
    while (std::feof(stream.get()) == 0 && std::ferror(stream.get()) == 0) {
      bytes.append(block.data(), std::fread(block.data(), 1, block.size(), stream.get()));
      refuse_past(bytes.size());
    }
  }
  if (!stream || std::ferror(stream.get()) != 0) {
    throw InputError({file.string()}, "cannot read the file: " + last_reason(), "Check its path.");
  }
  return bytes;
}

std::string read_text(const fs::path& file, std::size_t max_bytes) {
  std::string text = read_bytes(file, max_bytes);
  const auto valid = std::string_view(text).substr(0, valid_length(text));
  if (valid.size() < text.size()) {
    throw InputError({file.string(), 1 + static_cast<int>(std::ranges::count(valid, '\n'))},
                     "the file is not UTF-8 text", "Save it again with the encoding UTF-8.");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

void write_atomically(const fs::path& file, std::string_view content) {
  prepare_to_write(file);
  const fs::path draft = fmt::format("{}.{}-{:x}.part", file.string(), getpid(),
                                     std::hash<std::thread::id>()(std::this_thread::get_id()));
  const OpenFile stream(std::fopen(draft.c_str(), "wbe"), std::fclose);
  const bool is_written =
      stream && std::fwrite(content.data(), 1, content.size(), stream.get()) == content.size() &&
      std::fflush(stream.get()) == 0 && fsync(fileno(stream.get())) == 0 &&
      std::rename(draft.c_str(), file.c_str()) == 0;
  if (is_written) return;
  const int reason = errno;
  unlink(draft.c_str());
  errno = reason;
  throw write_failure(file);
}

}  // namespace attune
