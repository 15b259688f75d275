// libFuzzer's entry points, for ./dev fuzz. The variable ATTUNE_FUZZ names the target.

#include <cstdlib>

#include "attune/model.hpp"
#include "attune/random.hpp"
#include "targets.hpp"

extern "C" std::size_t LLVMFuzzerMutate(void* data, std::size_t size, std::size_t max_size);

namespace attune::fuzz {
namespace {

void mutate(std::string& bytes, std::size_t max_size) {
  const std::size_t size = bytes.size();
  bytes.resize(max_size);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, max_size));
}

/// Changes one part of a model, and writes it again with the right checksum, so that the change
/// reaches the component. Throws InputError if the bytes are no model.
void mutate_model(std::string& bytes, Random& random) {
  Model model = Model::from_bytes(bytes, "");
  if (model.tensors().empty() || random.chance(0.2)) {
    Value& tree = random.chance(0.7) ? model.options : model.facts;
    std::string json = to_json(tree);
    mutate(json, json.size() + 8);
    tree = parse_json(json, {});
  } else {
    const auto place = static_cast<std::ptrdiff_t>(random.index(model.tensors().size()));
    const auto& [name, chosen] = *std::next(model.tensors().begin(), place);
    auto& tensor = const_cast<Model::Tensor&>(chosen);
    if (model.type == "state") {
      mutate_model(tensor.bytes, random);
      tensor.shape = {tensor.bytes.size()};
    } else if (const std::size_t size = tensor.bytes.size(); size > 0 && random.chance(0.8)) {
      mutate(tensor.bytes, size);
      tensor.bytes.resize(size);
    } else if (!tensor.shape.empty() && tensor.shape.front() > 0) {
      tensor.bytes.resize(size - size / tensor.shape.front()--);
    }
  }
  bytes = model.to_bytes();
}

}  // namespace
}  // namespace attune::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  attune::Random random(seed);
  std::string bytes(data, size);
  const bool is_model = bytes.contains("__metadata__");
  if (is_model && random.chance(0.7) &&
      attune::Problems().attempt([&] { attune::fuzz::mutate_model(bytes, random); }) &&
      bytes.size() <= max_size) {
    return bytes.copy(data, bytes.size());
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const attune::fuzz::Target target = attune::fuzz::targets().at(std::getenv("ATTUNE_FUZZ"));
  target({data, size});
  return 0;
}
