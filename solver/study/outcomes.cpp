#include "solver/study/outcomes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace bunker {
namespace {

std::vector<int> conditions_meant(int condition, int conditions) {
  if (condition != kOverall) return {condition};
  std::vector<int> all(conditions);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

double measured(const Sample& values, Measure measure) {
  if (measure == Measure::kSpread) return standard_deviation(values);
  if (measure == Measure::kLargest) return std::ranges::max(values);
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

std::string_view name_of(ShotState state) {
  constexpr std::array kNames = {"missing", "complete", "failed"};
  return kNames.at(static_cast<std::size_t>(state));
}

void ShotCounts::add(const Outcome& shot) {
  if (shot.state == ShotState::kMissing) ++missing;
  if (shot.state == ShotState::kFailed) ++failed;
  if (shot.state != ShotState::kComplete) return;
  ++complete;
  if (!shot.released) ++no_release;
  if (shot.direct_contact) ++direct_contact;
}

Sample Outcomes::sample(int design, int condition, int quantity) const {
  Sample values(beds, kNoValue);
  for (int bed = 0; bed < beds; ++bed) {
    const Outcome& shot = at(design, condition, bed);
    if (shot.state == ShotState::kComplete) values[bed] = shot.values[quantity];
  }
  return values;
}

std::vector<Sample> Outcomes::samples(int design, int condition, int quantity) const {
  std::vector<Sample> result;
  for (const int each : conditions_meant(condition, conditions)) {
    result.push_back(sample(design, each, quantity));
  }
  return result;
}

ShotCounts Outcomes::counts(int design, int condition) const {
  ShotCounts result;
  for (const int each : conditions_meant(condition, conditions)) {
    for (int bed = 0; bed < beds; ++bed) result.add(at(design, each, bed));
  }
  return result;
}

ShotCounts Outcomes::counts() const {
  ShotCounts result;
  for (const Outcome& shot : shots) result.add(shot);
  return result;
}

bool Outcomes::prescribed(int design, int condition, int quantity) const {
  return quantities[quantity].subject == Subject::kDepth &&
         std::ranges::all_of(conditions_meant(condition, conditions),
                             [&](int each) { return at(design, each, 0).rigid_hands; });
}

Sample over_conditions(const std::vector<Sample>& samples, Measure measure) {
  Sample result(samples.front().size(), kNoValue);
  Sample values(samples.size());
  for (std::size_t bed = 0; bed < result.size(); ++bed) {
    std::ranges::transform(samples, values.begin(), [&](const Sample& each) { return each[bed]; });
    if (std::ranges::none_of(values, [](double value) { return std::isnan(value); })) {
      result[bed] = measured(values, measure);
    }
  }
  return result;
}

}  // namespace bunker
