#pragma once

// Matrices and layers as the tensors of a model. Loading throws InputError if a shape is wrong.

#include <string>

#include "attune/model.hpp"
#include "layer.hpp"

namespace attune::neural {

ATTUNE_API void save_matrix(const Matrix& matrix, Model& model, const std::string& name);
/// Of any size but none.
ATTUNE_API Matrix load_matrix(const Model& model, const std::string& name);
ATTUNE_API Matrix load_matrix(const Model& model, const std::string& name, Index rows,
                              Index columns);

/// As NAME.0, NAME.1 and so on.
ATTUNE_API void save_weights(Layer& layer, Model& model, const std::string& name);
ATTUNE_API void load_weights(Layer& layer, const Model& model, const std::string& name);

}  // namespace attune::neural
