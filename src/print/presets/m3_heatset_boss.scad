// A ribbed boss for an M3 heat-set insert, to print alone or to add to a floor.
// In another design: use <m3_heatset_boss.scad>, then call heatset_boss().

/* [Insert] */
// The hole that the insert's maker asks for.
seat_diameter = 4;
insert_length = 5.7;
// Extra depth, for the plastic that the insert pushes ahead of it.
melt_room = 1;
screw_clearance = 3.4;

/* [Boss] */
outer_diameter = 8;
height = 9;
rib_count = 4;
rib_length = 3;
rib_width = 1.6;

/* [Hidden] */
$fn = 64;
lead_in = 0.4;

if ((outer_diameter - seat_diameter) / 2 < 1.2) echo("WARNING: a wall under 1.2 mm may split when the insert goes in.");
assert(height >= insert_length + melt_room + 1, "The boss is too short for the insert.");

// It starts inside the wall, so that it fuses with the boss, and ends in a blunt toe.
module rib() rotate([90, 0, 0]) linear_extrude(rib_width, center = true) {
  root = (outer_diameter + seat_diameter) / 4;
  toe = outer_diameter / 2 + rib_length;
  polygon([[root, 0], [toe, 0], [toe, 1], [root, height - 0.5]]);
}

module heatset_boss() difference() {
  union() {
    cylinder(d = outer_diameter, h = height);
    for (i = [0:1:rib_count - 1]) rotate(360 * i / rib_count) rib();
  }
  seat_floor = height - insert_length - melt_room;
  rotate_extrude() polygon([
    [0, -1], [screw_clearance / 2, -1], [screw_clearance / 2, seat_floor], [seat_diameter / 2, seat_floor],
    [seat_diameter / 2, height - lead_in], [seat_diameter / 2 + 2 * lead_in, height + lead_in], [0, height + lead_in],
  ]);
}

heatset_boss();
