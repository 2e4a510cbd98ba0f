#include "solver/study/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>

namespace bunker {
namespace {

/// How one ranking scores and parts its designs.
class Contest {
 public:
  Contest(const Outcomes& outcomes, const Objective& objective, int condition)
      : outcomes_(outcomes),
        objective_(objective),
        condition_(condition),
        quantity_(static_cast<int>(
            std::ranges::find(outcomes.quantities, objective.quantity, &Quantity::name) -
            outcomes.quantities.begin())),
        by_scatter_(objective.goal == Goal::kLeastSpread &&
                    (condition != kOverall || outcomes.conditions == 1)) {
    for (int design = 0; design < outcomes.designs; ++design) scores_.push_back(scores_of(design));
  }

  Ranking ranking() const {
    std::vector<Place> places;
    for (int design = 0; design < outcomes_.designs; ++design) {
      const Sample& scores = scores_[design];
      places.push_back({.design = design,
                        .score = by_scatter_ ? estimate_scatter(scores) : estimate_mean(scores),
                        .counts = outcomes_.counts(design, condition_)});
    }
    const auto unscored = std::stable_partition(
        places.begin(), places.end(), [](const Place& of) { return !std::isnan(of.score.value); });
    const std::int64_t designs = outcomes_.designs;
    const double risk = risk_of_each(designs * (designs - 1) / 2);
    for (auto place = places.begin(); place != unscored; ++place) {
      place->rank = 1;
      place->worst_rank = static_cast<int>(unscored - places.begin());
      for (auto other = places.begin(); other != place; ++other) {
        if (const Test above = test(place->design, other->design); above.p_value < risk) {
          const bool wins = cost(above.t) < 0;
          ++(wins ? other : place)->rank;
          --(wins ? place : other)->worst_rank;
        }
      }
    }
    std::stable_sort(places.begin(), unscored, [&](const Place& a, const Place& b) {
      return std::tuple(a.rank, cost(a.score.value)) < std::tuple(b.rank, cost(b.score.value));
    });
    return {condition_, places, by_scatter_};
  }

 private:
  Sample scores_of(int design) const {
    std::vector<Sample> samples = outcomes_.samples(design, condition_, quantity_);
    if (objective_.goal == Goal::kTarget) {
      for (Sample& sample : samples) {
        for (double& value : sample) value = std::abs(value - objective_.target);
      }
    }
    const bool spread = objective_.goal == Goal::kLeastSpread && !by_scatter_;
    return over_conditions(samples, spread ? Measure::kSpread : Measure::kMean);
  }

  double cost(double score) const { return objective_.goal == Goal::kMax ? -score : score; }

  /// Whether design a scores above b, on the beds that both have.
  Test test(int a, int b) const {
    if (outcomes_.prescribed(a, condition_, quantity_) &&
        outcomes_.prescribed(b, condition_, quantity_)) {
      return {};
    }
    return by_scatter_ ? test_scatter(scores_[a], scores_[b])
                       : test_mean(differences(scores_[a], scores_[b]));
  }

  const Outcomes& outcomes_;
  const Objective& objective_;
  int condition_;
  int quantity_;
  bool by_scatter_;  ///< from bed to bed; under one condition there is no other spread
  std::vector<Sample> scores_;
};

}  // namespace

std::vector<Ranking> rank_designs(const Outcomes& outcomes, const Objective& objective) {
  std::vector<Ranking> rankings;
  for (int condition = kOverall; condition < outcomes.conditions; ++condition) {
    rankings.push_back(Contest(outcomes, objective, condition).ranking());
  }
  return rankings;
}

}  // namespace bunker
