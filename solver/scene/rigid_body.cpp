#include "solver/scene/rigid_body.hpp"

#include <utility>

namespace bunker {
namespace {

template <int D>
constexpr int kAboutZ = kSpinAxes<D> - 1;

template <int D>
Point in_plane(const Vec<double, D>& vector) {
  return {vector[0], vector[1]};
}

Point towards_pivot(const Point& heading) { return {-heading.y(), heading.x()}; }

}  // namespace

template <int D>
RigidBody<D>::RigidBody(Mount<D> mount) : mount_(std::move(mount)) {
  if (const auto* fixed = std::get_if<Fixed<D>>(&mount_)) now_ = {fixed->origin, fixed->turn};
  if (const Free<D>* ball = free()) now_ = {ball->origin, 0, ball->velocity, ball->spin};
  if (const Pivoted* arm = pivoted()) place(*arm);
}

template <int D>
void RigidBody<D>::place(const Pivoted& arm) {
  heading_ = direction(arm.angle);
  const double radius = arm.radius - lift_;
  const Point origin = arm.pivot - radius * towards_pivot(heading_);
  const Point velocity = (radius * arm.rate) * heading_ + lift_rate_ * towards_pivot(heading_);
  now_ = {{origin.x(), origin.y()}, arm.angle + arm.turn_offset, {velocity.x(), velocity.y()}};
  now_.spin[kAboutZ<D>] = arm.rate;
}

template <int D>
double RigidBody<D>::moment_about_pivot(const Wrench<D>& load) const {
  return load.moment[kAboutZ<D>] +
         (std::get<Pivoted>(mount_).radius - lift_) * dot(in_plane(load.force), heading_);
}

template <int D>
void RigidBody<D>::swing(Pivoted& arm, const Wrench<D>& load, const Vec<double, D>& gravity,
                         double time, double step) {
  const double moment = moment_at(arm.moment, time) + moment_about_pivot({arm.mass * gravity}) +
                        moment_about_pivot(load);
  arm.rate += step * moment / arm.inertia;
  arm.angle += step * arm.rate;
  if (arm.spring) {
    // Implicit, so that no stiffness limits the time step.
    const double push =
        dot(in_plane(load.force), towards_pivot(heading_)) - arm.spring->stiffness * lift_;
    lift_rate_ = (arm.mass * lift_rate_ + step * push) /
                 (arm.mass + step * (arm.spring->damping + step * arm.spring->stiffness));
    lift_ += step * lift_rate_;
  }
  place(arm);
}

template <int D>
void RigidBody<D>::advance(const Wrench<D>& load, const Vec<double, D>& gravity, double time,
                           double step) {
  if (auto* arm = std::get_if<Pivoted>(&mount_)) swing(*arm, load, gravity, time, step);
  if (auto* ball = std::get_if<Free<D>>(&mount_)) {
    ball->resting = ball->resting && length(load.force) <= ball->mass * length(gravity);
    if (ball->resting) return;
    now_.velocity += step * ((1 / ball->mass) * load.force + gravity);
    now_.spin += (step / ball->inertia) * load.moment;
    now_.origin += step * now_.velocity;
    now_.turn += step * now_.spin[kAboutZ<D>];
  }
}

template <int D>
double RigidBody<D>::inverse_mass() const {
  if (const Free<D>* ball = free()) return 1 / ball->mass;
  if (const Pivoted* arm = pivoted()) return arm->radius * arm->radius / arm->inertia;
  return 0;
}

template class RigidBody<2>;
template class RigidBody<3>;

}  // namespace bunker
