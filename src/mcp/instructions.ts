/** What an agent is told once. Some clients keep only the first 2 KB. */
export const INSTRUCTIONS = `meshcheck tells you whether a 3D mesh (STL, OBJ, PLY, OFF, 3MF, glTF, GLB) is what you meant to make.
The loop: write the model, export it, call validate_mesh with what you intended (size, volume, genus, body_count), fix the source where the findings point, and repeat until it passes. Take expected values from the design, never from the mesh. inspect_mesh measures without judging. A failed check is a normal result: read summary, checks and findings (each has a place and a hint), and look at the picture.

Give absolute paths. Numbers are in the file's units. These mean the same in every tool:
- expectations: asserts fields of the tool's own report by name: a value (within 1%; counts exactly), {expected, rel_tol, abs_tol} or {min, max}. Example: {"volume":8000,"bbox_extents":[20,20,20],"body_count":1,"surface_area":{"max":2500}}. The key tolerance: {relative, absolute} replaces the 1%.
- region: {kind:"box",min,max}, {kind:"sphere",center,radius}, {kind:"plane",origin,normal} (the side that the normal points to), {kind:"face_ids",face_ids}, {kind:"vertex_ids",vertex_ids} or {kind:"color",color,tolerance}. Points are [x,y,z].
- include_render: false leaves out the picture, which is quicker.
- full: true does not cut long lists.
- object: use only the object of this name.
- units (um, mm, cm, m, in, ft) and up (x, y, z): what the file is in, whatever it says; one value, or one for each file with commas between.
- weld: how vertices are joined: auto (the default; only what is open), exact, none, or a distance.`;
