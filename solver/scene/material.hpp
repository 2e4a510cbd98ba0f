// A contact as users describe it, and the dashpot and time step that follow. SI units.
#pragma once

namespace bunker {

struct Material {
  double stiffness = 0;
  double shear_ratio = 2.0 / 7;
  double restitution = 1;
  double friction = 0;
};

/// The damping ratio ζ at which a contact whose force is clipped at zero rebounds with
/// `restitution`.
double damping_ratio(double restitution);

/// How long such a contact pushes, times its natural frequency sqrt(k / reduced mass).
double pushing_phase(double damping_ratio);

struct TimeSteps {
  double automatic = 0;
  double limit =
      0;  ///< beyond it a packing of the lightest grains is unstable, or bodies skip them
};

TimeSteps time_steps(const Material& material, double lightest_mass, double smallest_radius,
                     double top_speed);

}  // namespace bunker
