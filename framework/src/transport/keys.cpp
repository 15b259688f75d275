#include "transport/keys.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zmq.h>

#include <array>

#include "attune/files.hpp"
#include "attune/transport.hpp"

namespace attune {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t key_bytes = 32;
constexpr std::size_t key_letters = 40;  // In Z85.
using KeyText = std::array<char, key_letters + 1>;

/// A file says which half it holds, so that no secret is handed out or trusted by mistake.
std::string read_key(const fs::path& file, const std::string& half) {
  const std::string text(trim(read_text(file, megabyte)));
  if (!text.starts_with(half + " ") || text.size() != half.size() + 1 + key_letters) {
    throw InputError(
        {file.string()}, fmt::format("this is no {} key", half),
        fmt::format("Name a {} file from 'attune keys'.", half == "secret" ? ".key" : ".pub"));
  }
  return text.substr(half.size() + 1);
}

std::string bytes_of(const std::string& key, const fs::path& file) {
  std::string bytes(key_bytes, 0);
  if (zmq_z85_decode(reinterpret_cast<std::uint8_t*>(bytes.data()), key.c_str()) == nullptr) {
    throw InputError({file.string()}, "the key is damaged", "Copy the file again.");
  }
  return bytes;
}

void write_new(const fs::path& file, const std::string& text, mode_t mode) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0 || write(descriptor, text.data(), text.size()) != std::ssize(text) ||
      close(descriptor) != 0) {
    throw RunError(
        fmt::format("cannot write {}: {}.", file.string(), std::generic_category().message(errno)));
  }
}

}  // namespace

transport::Keyring::Keyring(const Keys& files) {
  if (files.own.empty() && files.trusted.empty()) return;
  for (const fs::path& named : files.trusted) {
    std::vector<fs::path> all{named};
    if (fs::is_directory(named)) all.assign(fs::directory_iterator(named), {});
    for (const fs::path& file : all) {
      if (file != named && file.extension() != ".pub") continue;
      trusted.insert(bytes_of(read_key(file, "public"), file));
    }
  }
  if (files.own.empty() || trusted.empty()) {
    throw InputError({}, "a socket with keys needs both its own key and one to trust",
                     "Give --key OWN.key and --trust OTHER.pub.");
  }
  const std::string secret = read_key(files.own, "secret");
  own_secret = bytes_of(secret, files.own);
  KeyText derived{};
  zmq_curve_public(derived.data(), secret.c_str());
  own_public = bytes_of(derived.data(), files.own);
}

void make_keys(const fs::path& name) {
  const fs::path secret_file = name.string() + ".key";
  const fs::path public_file = name.string() + ".pub";
  if (fs::exists(secret_file) || fs::exists(public_file)) {
    throw InputError({secret_file.string()}, "there are keys of this name already",
                     "Choose another name, or remove them.");
  }
  KeyText public_key{};
  KeyText secret_key{};
  if (zmq_curve_keypair(public_key.data(), secret_key.data()) != 0) {
    throw RunError("this system's ZeroMQ was built without CURVE.");
  }
  write_new(secret_file, fmt::format("secret {}\n", secret_key.data()), 0600);
  write_new(public_file, fmt::format("public {}\n", public_key.data()), 0644);
}

}  // namespace attune
