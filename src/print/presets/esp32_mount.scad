// An open tray for an ESP32 development board, which snaps in under four lips.
// It prints as it stands, without supports. The defaults fit an ESP32-S3-DevKitC-1.

/* [Board] */
board_length = 63;
board_width = 25.5;
board_thickness = 1.6;
// Added to the board's length and to its width.
clearance = 0.4;
// Room under the board. Raise it to 9 for header pins.
standoff = 3;

/* [Tray] */
wall = 2;
floor_thickness = 2.4;
// How far the lips reach over the board.
lip_reach = 0.7;
lip_length = 10;
vent_count = 5;
vent_width = 2;

/* [Openings] */
// 13 takes one USB-C or micro-USB plug; 22 takes the two of a DevKitC-1.
usb_width = 22;
// The far wall stops under the board over this width, so that no plastic covers the antenna.
antenna_width = 19;

/* [Hidden] */
inner = [board_length + clearance, board_width + clearance];
seat = floor_thickness + standoff;
lip_base = seat + board_thickness + 0.2;
height = lip_base + 2 * lip_reach + 1;
rest_length = 2.5;

assert(max(usb_width, antenna_width) <= inner.y, "An opening is wider than the board.");
assert(wall >= 1.2, "A wall under 1.2 mm breaks when the board snaps in.");

// A box that is centred in x and y, between two heights.
module slab(size, bottom, top) translate([-size.x / 2, -size.y / 2, bottom]) cube([size.x, size.y, top - bottom]);

module shell() difference() {
  slab(inner + 2 * [wall, wall], 0, height);
  slab(inner, seat, height + 1);
  // The board rests on a shelf at each end, clear of the pin rows along its sides.
  slab(inner - [2 * rest_length, 0], floor_thickness, height + 1);
  translate([-inner.x / 2, 0, 0]) slab([4 * wall, usb_width], seat, height + 1);
  translate([inner.x / 2, 0, 0]) slab([4 * wall, antenna_width], seat, height + 1);
  for (i = [0:1:vent_count - 1])
    translate([(i - (vent_count - 1) / 2) * inner.x / (vent_count + 2), 0, 0])
      slab([vent_width, 0.6 * inner.y], -1, seat);
}

// Both slopes are at 45 degrees: the lower prints without support, and the upper leads the board in.
module lip() translate([0, inner.y / 2, lip_base]) rotate([90, 0, 90]) linear_extrude(lip_length, center = true)
  polygon([[wall / 2, 0], [0, 0], [-lip_reach, lip_reach], [-lip_reach, lip_reach + 1], [0, 2 * lip_reach + 1], [wall / 2, 2 * lip_reach + 1]]);

union() {
  shell();
  for (turn = [0, 180], x = [-1, 1]) rotate(turn) translate([x * inner.x / 4, 0, 0]) lip();
}
