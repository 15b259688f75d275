#pragma once

#include "attune/model.hpp"
#include "corpus.hpp"

namespace attune::speech {

/// A few of the recordings, as the cochlea heard them. A model keeps these, so that words can be
/// added later without the old data and without being confused with the old words.
struct Memory {
  /// Up to 16 of each word, and some other words and noises.
  static Memory of(const Corpus& corpus, Random random);
  static Memory load(const Model& model, std::size_t channels, std::size_t words);
  void save(Model& model) const;
  void add_to(Corpus& corpus, std::size_t channels) const;

  std::vector<std::uint32_t> index;  ///< For each example: word, onset, offset and frames.
  std::vector<std::uint8_t> levels;  ///< In steps of a decibel below full scale.
};

}  // namespace attune::speech
