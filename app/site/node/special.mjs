// stdlib-js's special functions, with SciPy's names and arguments, for occurrence/without_scipy.py.
import erfc from "@stdlib/math-base-special-erfc";
import erfcinv from "@stdlib/math-base-special-erfcinv";
import gammainc from "@stdlib/math-base-special-gammainc";
import gammaincinv from "@stdlib/math-base-special-gammaincinv";
import gammaln from "@stdlib/math-base-special-gammaln";

const incomplete = (upper) => (a, x) => (x === Infinity ? Number(!upper) : gammainc(x, a, true, upper));
const FUNCTIONS = {
  gammainc: incomplete(false),
  gammaincc: incomplete(true),
  gammaincinv: (a, p) => gammaincinv(p, a, false),
  gammainccinv: (a, p) => gammaincinv(p, a, true),
  gammaln,
  ndtr: (x) => erfc(-x * Math.SQRT1_2) / 2,
  ndtri: (p) => -Math.SQRT2 * erfcinv(2 * p),
};

// The arguments are flat NumPy arrays, which are read in place. The results overwrite the first.
export function evaluate(name, ...arrays) {
  const buffers = arrays.map((array) => array.getBuffer("f64"));
  const [first, second = first] = buffers.map((buffer) => buffer.data);
  const compute = FUNCTIONS[name];
  for (let index = 0; index < first.length; index++) first[index] = compute(first[index], second[index]);
  for (const buffer of buffers) buffer.release();
}
