// A body's motion, integrated on the host in double precision. SI units.
#pragma once

#include "solver/scene/scene.hpp"

namespace bunker {

/// A force, and its moment about the body's origin.
template <int D>
struct Wrench {
  Vec<double, D> force{};
  Spin<double, D> moment{};

  Wrench& operator+=(const Wrench& more) {
    force += more.force;
    moment += more.moment;
    return *this;
  }
};

template <int D>
struct Kinematics {
  Vec<double, D> origin{};
  double turn = 0;  ///< about z
  Vec<double, D> velocity{};
  Spin<double, D> spin{};
};

template <int D>
class RigidBody {
 public:
  explicit RigidBody(Mount<D> mount);

  /// One leapfrog step under the contacts' `load`, which acts at `time`.
  void advance(const Wrench<D>& load, const Vec<double, D>& gravity, double time, double step);

  const Kinematics<D>& now() const { return now_; }
  bool is_fixed() const { return std::holds_alternative<Fixed<D>>(mount_); }
  /// Null unless it is mounted so. A Pivoted has its present angle and rate.
  const Pivoted* pivoted() const { return std::get_if<Pivoted>(&mount_); }
  const Free<D>* free() const { return std::get_if<Free<D>>(&mount_); }
  /// Towards the pivot, against the radial spring.
  double lift() const { return lift_; }

  /// As a contact at its origin feels it; 0 if fixed.
  double inverse_mass() const;

  /// M_p: the moment of `load` about the pivot.
  double moment_about_pivot(const Wrench<D>& load) const;

 private:
  void swing(Pivoted& arm, const Wrench<D>& load, const Vec<double, D>& gravity, double time,
             double step);
  void place(const Pivoted& arm);

  Mount<D> mount_;
  Kinematics<D> now_;
  Point heading_{};  ///< the direction of the arc
  double lift_ = 0;
  double lift_rate_ = 0;
};

}  // namespace bunker
