#pragma once

#include <memory>
#include <vector>

#include "attune/perception.hpp"
#include "neural/layers/weights.hpp"

namespace attune::voice {

using neural::Index;
using neural::load_matrix;
using neural::Matrix;

/// A network sees each stream of frames stretched to this many steps.
constexpr Index steps = 64;
constexpr Index segments = 8;

/// Examples, each a row of `inputs` that has been standardised: its statistics, or its streams.
struct Examples {
  Matrix inputs;
  std::vector<int> classes;
  std::vector<int> speakers;
  std::vector<float> targets;  ///< For regression: each one's place on the scale, standardised.
  int class_count = 0;

  Examples rows_where(const std::function<bool(std::size_t row)>& is_wanted) const;
};

/// Turns an example into a few numbers that tell the classes apart. Calibration comes after.
class Scorer {
 public:
  virtual ~Scorer() = default;
  virtual void fit(const Examples& examples, Random random, const Work& work) = 0;
  /// A row for each row of the inputs.
  virtual Matrix scores(const Matrix& inputs) = 0;
  /// Of the last example scored.
  virtual std::vector<float> attention() const { return {}; }
  virtual void save(Model& model, const std::string& name) const = 0;
  virtual void load(const Model& model, const std::string& name) = 0;
};

/// Linear discriminants whose covariance is shrunk by this share toward the identity. A
/// selective one shrinks less where a feature tells the classes apart by itself.
std::unique_ptr<Scorer> make_discriminant(float shrinkage, bool is_selective = false);
/// libsvm's Gaussian support vector machine.
std::unique_ptr<Scorer> make_svm(bool balance);
/// The scorer, on only these columns of the inputs.
std::unique_ptr<Scorer> on_columns(std::vector<std::size_t> columns,
                                   std::unique_ptr<Scorer> scorer);
/// `widths` has that of each stream's steps, or for the dense network that of the statistics.
std::unique_ptr<Scorer> make_network(const VoiceOptions& options, const std::vector<Index>& widths,
                                     int classes);

inline bool reads_frames(VoiceClassifier classifier) { return classifier > VoiceClassifier::dense; }
inline bool is_network(VoiceClassifier classifier) { return classifier >= VoiceClassifier::dense; }

inline Matrix product(neural::MatrixView<const float> a, neural::MatrixView<const float> b) {
  Matrix result{a.rows, b.columns};
  gemm(a, b, result.in_rows_of(b.columns));
  return result;
}

}  // namespace attune::voice
