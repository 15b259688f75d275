#include <algorithm>

#include "attune/component.hpp"
#include "attune/formats/maps.hpp"
#include "components.hpp"

namespace attune {
namespace {

class MapSource : public Component {
 public:
  void declare(Declaration& self) override {
    self.about("Publishes a floor map from a file.");
    self.option("file", file_, "A ROS map's YAML, or a MovingAI .map").required();
    options_.declare(self);
    self.output("map", output_, "The map, once, at the start");
    self.view("Map", floor_);
  }

  void prepare() override {
    map_ = std::make_shared<const OccupancyMap>(read_map(file_, options_));
  }

  void start() override {
    output_.share(map_);
    if (floor_.due()) draw_floor();
  }

 private:
  void draw_floor() {
    std::vector<std::uint8_t> shades(map_->cells.size());
    std::ranges::transform(map_->cells, shades.begin(), [](std::int8_t cell) {
      if (cell == OccupancyMap::unknown) return 128;
      return OccupancyMap::blocks(cell) ? 0 : 255 - cell;
    });
    floor_.draw({.columns = static_cast<std::size_t>(map_->width),
                 .cells = shades,
                 .origin = {map_->origin.x, map_->origin.y},
                 .cell_size = map_->resolution,
                 .yaw = map_->origin.yaw,
                 .y_down = map_->y_down});
  }

  std::filesystem::path file_;
  MapOptions options_;
  std::shared_ptr<const OccupancyMap> map_;
  Output<OccupancyMap> output_;
  MapLayer floor_;
};

}  // namespace

std::unique_ptr<Component> make_map_source() { return std::make_unique<MapSource>(); }

}  // namespace attune
