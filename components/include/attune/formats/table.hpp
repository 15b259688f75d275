#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "attune/error.hpp"

namespace attune {

/// A CSV file of at most 256 MB, as people and spreadsheets save it.
///
/// The header is the first of the top 30 lines that has every required column, whatever their case
/// and order. That line also tells whether commas, semicolons or tabs part the fields. Blank rows
/// are skipped. Everything else that is odd throws InputError, with the line.
class ATTUNE_API Table {
 public:
  struct Row {
    int line = 0;
    std::vector<std::string> cells;  ///< One for each column, trimmed unless in quotes.
  };

  Table(const std::filesystem::path& file, const std::vector<std::string>& required_columns);

  /// As written in the header.
  const std::vector<std::string>& columns() const { return columns_; }
  const std::vector<Row>& rows() const { return rows_; }

  /// In any case, and with a space, a hyphen or an underscore alike.
  std::optional<std::size_t> find(const std::string& name) const;
  /// The same for a required column.
  std::size_t column(const std::string& name) const { return find(name).value(); }

  /// The places of all but the named columns, less those with no name, no values or only words.
  std::vector<std::size_t> columns_of_numbers(const std::vector<std::string>& except) const;

  /// Whether a cell stands for a missing value: nothing, NaN, NA or a question mark.
  static bool is_gap(std::string_view cell);
  /// A finite number, with a decimal point or a decimal comma.
  double number(const Row& row, std::size_t column) const;
  /// A file that the cell names, relative to the table.
  std::filesystem::path path(const Row& row, std::size_t column) const;
  Location where(const Row& row) const { return {file_, row.line}; }

 private:
  bool holds_numbers(std::size_t column) const;
  void take_header(Row header);
  void fit_to_header(Row& row) const;
  void find_decimal_commas(char separator);

  std::string file_;
  std::vector<std::string> columns_;
  std::vector<Row> rows_;
  std::vector<bool> has_decimal_comma_;  ///< For each column.
};

}  // namespace attune
