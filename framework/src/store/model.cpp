// A safetensors file is the length of a JSON header (8 bytes, little-endian), the header, and the
// tensors' bytes with no gaps. Its metadata maps strings to strings.

#include "attune/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>

#include "attune/files.hpp"
#include "store/hash.hpp"

namespace attune {
namespace {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

constexpr std::size_t max_file_size = 4096 * megabyte;
constexpr std::size_t max_header_size = 100'000'000;  // The format's own limit.
constexpr std::size_t length_size = sizeof(std::uint64_t);

/// Zero for a type that no model holds.
std::size_t element_size(std::string_view dtype) {
  if (dtype.find_first_of("FIU") != 0) return 0;
  for (const std::size_t size : {1, 2, 4, 8}) {
    if (dtype.substr(1) == std::to_string(8 * size)) return size;
  }
  return 0;
}

/// As a double, which cannot wrap round.
double byte_count(const Model::Tensor& tensor) {
  auto count = static_cast<double>(element_size(tensor.dtype));
  for (const std::size_t extent : tensor.shape) count *= static_cast<double>(extent);
  return count;
}

std::size_t to_size(const Value& value, const Model& model) {
  const double number = value.number();
  model.require(number >= 0 && number <= max_file_size && number == std::floor(number),
                "a size is out of range");
  return static_cast<std::size_t>(number);
}

std::string checksum(const std::map<std::string, Model::Tensor>& tensors) {
  Hash hash;
  for (const auto& [name, tensor] : tensors) hash.add(tensor.bytes);
  return hash.hex();
}

}  // namespace

void Model::require(bool holds, std::string_view what_is_wrong) const {
  if (holds) return;
  throw InputError({file}, fmt::format("this is no model, or a damaged one: {}", what_is_wrong),
                   "Name a file from 'attune train', or train it again.");
}

Model Model::read(const std::filesystem::path& file) {
  return from_bytes(read_bytes(file, max_file_size), file.string());
}

void Model::write(const std::filesystem::path& path) const { write_atomically(path, to_bytes()); }

Model Model::from_bytes(std::string_view bytes, const std::string& origin) {
  Model model;
  model.file = origin;
  const Location where{model.file};
  std::uint64_t header_size = 0;
  model.require(bytes.size() > length_size && bytes[length_size] == '{', "it has no header");
  std::memcpy(&header_size, bytes.data(), length_size);
  model.require(header_size <= std::min(max_header_size, bytes.size() - length_size),
                "it is cut short");
  Value header = parse_json(bytes.substr(length_size, header_size), where);

  const Value metadata = header.take("__metadata__");
  model.require(metadata.is_map() && metadata.find("attune_format") != nullptr,
                "it is a safetensors file that Attune did not write");
  if (const auto format = to_size(metadata.at("attune_format"), model); format > format_version) {
    throw InputError(where,
                     fmt::format("the model has format {}, and this release reads up to {}", format,
                                 format_version),
                     "Use a newer Attune.");
  }
  model.type = metadata.at("type").text();
  model.version = static_cast<int>(
      std::min<std::size_t>(to_size(metadata.at("model_version"), model), INT_MAX));
  model.options = parse_json(metadata.at("options").text(), where);
  model.facts = parse_json(metadata.at("facts").text(), where);

  const std::string_view data = bytes.substr(length_size + header_size);
  std::size_t claimed = 0;
  for (const Value::Entry& entry : header.entries()) {
    Tensor tensor{entry.value.at("dtype").text()};
    model.require(element_size(tensor.dtype) != 0, "a tensor has an unknown type");
    for (const Value& extent : entry.value.at("shape").items()) {
      tensor.shape.push_back(to_size(extent, model));
    }
    const auto& offsets = entry.value.at("data_offsets").items();
    model.require(offsets.size() == 2, "a tensor has no place");
    const std::size_t begin = to_size(offsets[0], model);
    const std::size_t end = to_size(offsets[1], model);
    model.require(begin <= end && std::max(end, claimed += end - begin) <= data.size(),
                  "it is cut short");
    model.require(byte_count(tensor) == static_cast<double>(end - begin),
                  "the shape of '" + entry.name + "' does not fit its bytes");
    tensor.bytes = data.substr(begin, end - begin);
    model.tensors_[entry.name] = std::move(tensor);
  }
  model.require(checksum(model.tensors_) == metadata.at("checksum").text(),
                "its checksum is wrong");
  return model;
}

std::string Model::to_bytes() const {
  Value header;
  header["__metadata__"] = Value::map({{"attune_format", std::to_string(format_version)},
                                       {"type", type},
                                       {"model_version", std::to_string(version)},
                                       {"options", to_json(options)},
                                       {"facts", to_json(facts)},
                                       {"checksum", checksum(tensors_)}});
  std::string data;
  // Widest first, so that every tensor is aligned for readers that map the file.
  for (std::size_t width = 8; width > 0; width /= 2) {
    for (const auto& [name, tensor] : tensors_) {
      if (element_size(tensor.dtype) != width) continue;
      const Shape offsets{data.size(), data.size() + tensor.bytes.size()};
      header[name] =
          Value::map({{"dtype", tensor.dtype}, {"shape", tensor.shape}, {"data_offsets", offsets}});
      data += tensor.bytes;
    }
  }
  std::string text = to_json(header);
  text.append((length_size - text.size() % length_size) % length_size, ' ');
  if (text.size() > max_header_size || data.size() + text.size() + length_size > max_file_size) {
    throw RunError("the model is larger than the limit of 4 GB.");
  }
  const std::uint64_t header_size = text.size();
  return std::string(reinterpret_cast<const char*>(&header_size), length_size) + text + data;
}

void Model::put_bytes(const std::string& name, std::string dtype, Shape shape,
                      std::span<const std::byte> bytes) {
  Tensor tensor{std::move(dtype),
                std::move(shape),
                {reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
  if (byte_count(tensor) != static_cast<double>(bytes.size())) {
    throw std::logic_error("the shape of the tensor '" + name + "' does not fit its numbers");
  }
  tensors_[name] = std::move(tensor);
}

const Model::Shape& Model::shape(const std::string& name) const {
  require(has(name), "it has no tensor '" + name + "'");
  return tensors_.at(name).shape;
}

const Model::Tensor& Model::checked(const std::string& name, const std::string& dtype,
                                    const Shape& wanted) const {
  const Shape& stored = shape(name);
  const Tensor& tensor = tensors_.at(name);
  require(tensor.dtype == dtype && (wanted.empty() || wanted == stored),
          fmt::format("'{}' is {} [{}], not {} [{}]", name, tensor.dtype, fmt::join(stored, ", "),
                      dtype, fmt::join(wanted, ", ")));
  return tensor;
}

void Model::put_texts(const std::string& name, const std::vector<std::string>& texts) {
  const std::string json = to_json(Value(texts));
  put_bytes(name, "U8", {json.size()}, std::as_bytes(std::span(json)));
}

std::vector<std::string> Model::get_texts(const std::string& name) const {
  return parse_json(checked(name, "U8", {}).bytes, {file}).texts();
}

}  // namespace attune
