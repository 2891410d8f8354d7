"""One planet's loss of gas, in SI units and with SciPy's integrator."""

from scipy import constants, integrate

EARTH_MASS, EARTH_RADIUS, SUN_MASS, SUN_POWER = 5.972e24, 6.371e6, 1.989e30, 3.828e26
MYR = 1e6 * constants.Julian_year


def final_state(days, core_mass, fading=1.5):
    """The gas, as a share of the core's mass, and the radius [Earth radii] after 5 Gyr."""
    orbit = (constants.G * SUN_MASS * (days * constants.day / (2 * constants.pi)) ** 2) ** (1 / 3)
    flux, core = SUN_POWER / (4 * constants.pi * orbit**2), core_mass**0.25
    temperature = (flux / 4 / constants.sigma) ** 0.25
    gravity = constants.G * core_mass * EARTH_MASS / (core * EARTH_RADIUS) ** 2
    height = constants.k * temperature / (2.3 * constants.m_u * gravity) / EARTH_RADIUS

    def radius(gas, age):
        powers = core_mass**-0.21 * (gas / 0.05) ** 0.59 * (flux / 1361) ** 0.044
        return core + 2.06 * powers * (max(age, 100) / 5000) ** -0.11 + 9 * height

    def change(age, state):
        x_rays = 10**-3.5 * flux * (max(age, 100) / 100) ** -fading
        size, mass = radius(max(state[0], 0), age) * EARTH_RADIUS, core_mass * EARTH_MASS
        return [-0.1 * constants.pi * size**3 * x_rays / (constants.G * mass) / mass * MYR]

    gas = integrate.solve_ivp(change, (10, 5000), [0.02], rtol=1e-6, atol=1e-9).y[0, -1]
    return (gas, radius(gas, 5000)) if gas > 0 else (0, core)
