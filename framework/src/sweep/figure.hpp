#pragma once

#include <string>
#include <vector>

#include "attune/sweep.hpp"

namespace attune::sweep {

/// More than these cannot be told apart in a figure. The tables have them all.
constexpr std::size_t most_series = 16;
constexpr std::size_t most_rows = 40;

/// A row for each condition: its runs as dots, and their mean with its interval.
struct DotFigure {
  struct Row {
    std::string label;
    std::vector<double> values;
  };
  std::string x_label;
  std::vector<Row> rows;
};

/// Means as lines, with their intervals as bands.
struct LineFigure {
  struct Point {
    double x = 0;
    Estimate y;
  };
  struct Series {
    std::string label;
    std::size_t style = 0;  ///< Picks the colour and the dashes.
    std::vector<Point> points;
  };
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
};

/// SVG with no style sheet or script, so that it can go into a paper as it is.
std::string to_svg(const DotFigure& figure);
std::string to_svg(const LineFigure& figure);

/// The text as it must be written inside HTML or SVG.
std::string escaped(std::string_view text);

}  // namespace attune::sweep
