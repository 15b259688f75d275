#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "attune/value.hpp"

namespace attune {

/// What a component has learned, stored as a safetensors file of at most 4 GB.
class ATTUNE_API Model {
 public:
  using Shape = std::vector<std::size_t>;

  struct Tensor {
    std::string dtype;  ///< As safetensors spells it: F32, I64, U8.
    Shape shape;
    std::string bytes;
  };

  static constexpr int format_version = 1;

  /// Throws InputError if the file is damaged, no model, or of a later format.
  static Model read(const std::filesystem::path& file);
  /// Replaces the file atomically.
  void write(const std::filesystem::path& file) const;
  /// The same with a file's content. `origin` names it in messages.
  static Model from_bytes(std::string_view bytes, const std::string& origin);
  std::string to_bytes() const;

  /// Stores contiguous numbers. The shape is a flat list unless given.
  template <class Numbers>
  void put(const std::string& name, const Numbers& numbers, Shape shape = {}) {
    const std::span values(numbers.data(), static_cast<std::size_t>(numbers.size()));
    if (shape.empty()) shape = {values.size()};
    put_bytes(name, dtype<typename decltype(values)::value_type>(), std::move(shape),
              std::as_bytes(values));
  }

  /// Throws InputError if the tensor is missing, of another type or, when a `shape` is given, of
  /// another shape.
  template <class T>
  std::vector<T> get(const std::string& name, const Shape& shape = {}) const {
    const std::string& bytes = checked(name, dtype<T>(), shape).bytes;
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  /// For text that is too long or too dull to be one of the `facts`.
  void put_texts(const std::string& name, const std::vector<std::string>& texts);
  std::vector<std::string> get_texts(const std::string& name) const;

  bool has(const std::string& name) const { return tensors_.contains(name); }
  const Shape& shape(const std::string& name) const;
  const std::map<std::string, Tensor>& tensors() const { return tensors_; }

  /// Refuses the file as damaged unless `holds`. For what only the component can check.
  void require(bool holds, std::string_view what_is_wrong) const;

  /// What a person would want to know: labels, sample rate, accuracy. `attune train` and
  /// `attune inspect` print these.
  Value facts = Value::map();

  // The framework fills in the rest.
  std::string type;
  int version = 1;  ///< The component's model version.
  Value options = Value::map();
  std::string file;  ///< Where it was read from.

 private:
  template <class T>
  static std::string dtype() {
    static_assert(std::is_arithmetic_v<T>);
    const char* family = std::is_signed_v<T> ? "I" : "U";
    return std::string(std::is_floating_point_v<T> ? "F" : family) + std::to_string(8 * sizeof(T));
  }

  void put_bytes(const std::string& name, std::string dtype, Shape shape,
                 std::span<const std::byte> bytes);
  const Tensor& checked(const std::string& name, const std::string& dtype,
                        const Shape& shape) const;

  std::map<std::string, Tensor> tensors_;
};

}  // namespace attune
