"""`python-peers.py trimesh|libigl FILE` does the benchmark's work with that library and prints the answers."""
import json
import sys


def with_trimesh(path):
    import trimesh

    mesh = trimesh.load(path, force="mesh")
    closed = bool(mesh.is_watertight and mesh.is_winding_consistent)
    return {"faces": len(mesh.faces), "volume": mesh.volume, "area": mesh.area, "closed": closed}


def with_libigl(path):
    import igl
    import igl.copyleft.cgal
    import numpy

    vertices, faces = igl.read_triangle_mesh(path)
    vertices, _, _, faces = igl.remove_duplicate_vertices(vertices, faces, 0.0)
    pairs = igl.copyleft.cgal.remesh_self_intersections(vertices, faces, detect_only=True)[2]
    volume = numpy.linalg.det(vertices[faces]).sum() / 6
    return {"faces": len(faces), "volume": volume, "intersecting": len(numpy.unique(pairs))}


print(json.dumps({"trimesh": with_trimesh, "libigl": with_libigl}[sys.argv[1]](sys.argv[2])))
