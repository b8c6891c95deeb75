// A stepped pagoda roof tier, or a tower of them, whose eaves print without supports.
// The eaves grow outward in corbels that lean no more than max_lean, and the roof steps back in above them.

/* [Tier] */
// From the axis to a corner of the wall.
radius = 24;
wall_height = 8;
// How far the eaves reach beyond the wall.
eave_overhang = 7;
eave_thickness = 1.6;
corbel_steps = 3;
roof_steps = 4;
roof_step_height = 1.6;
sides = 8; // [4:96]
// In degrees from vertical.
max_lean = 45; // [20:45]

/* [Tower] */
tier_count = 1;
// The size of each tier against the one below.
taper = 0.75;

/* [Hidden] */
riser = 0.8;

assert(taper > 0 && taper < 1, "Each tier must be smaller than the one below.");

function corbel_height(reach) = reach / corbel_steps / tan(max_lean) + riser;
function eave_top(reach) = wall_height + corbel_steps * corbel_height(reach) + eave_thickness;
function tier_height(reach) = eave_top(reach) + roof_steps * roof_step_height;

// The outline of a tier as [radius, z] points, from the foot of its wall to the top of its roof.
function outline(wall, reach, base) = let (run = (wall + reach - taper * wall) / (roof_steps + 1)) [
  [wall, base],
  for (i = [0:corbel_steps - 1]) let (z = base + wall_height + i * corbel_height(reach)) each [
    [wall + reach * i / corbel_steps, z],
    [wall + reach * (i + 1) / corbel_steps, z + corbel_height(reach) - riser],
  ],
  for (i = [0:roof_steps]) let (z = base + eave_top(reach) + i * roof_step_height) each [
    [wall + reach - i * run, z],
    [wall + reach - (i + 1) * run, z],
  ],
];

// A tier's outline ends where the wall of the next begins, so that point is given once.
function tower(left, wall, reach, base) = let (points = outline(wall, reach, base), top = base + tier_height(reach))
  left == 1 ? concat(points, [[0, top]])
  : concat([for (i = [0:len(points) - 2]) points[i]], tower(left - 1, taper * wall, taper * reach, top));

rotate(180 / sides) rotate_extrude($fn = sides) polygon(concat([[0, 0]], tower(tier_count, radius, eave_overhang, 0)));
