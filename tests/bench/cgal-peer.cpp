// With one STL file: its faces, volume and self-intersecting faces. With two and an error: their Hausdorff distance.
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/Polygon_mesh_processing/IO/polygon_mesh_io.h>
#include <CGAL/Polygon_mesh_processing/distance.h>
#include <CGAL/Polygon_mesh_processing/measure.h>
#include <CGAL/Polygon_mesh_processing/self_intersections.h>
#include <iostream>
#include <string>
#include <vector>

using Mesh = CGAL::Surface_mesh<CGAL::Epick::Point_3>;
namespace processing = CGAL::Polygon_mesh_processing;

int main(int count, char** arguments) {
  Mesh meshes[2];
  for (int i = 1; i < count && i < 3; i++)
    if (!CGAL::IO::read_polygon_mesh(arguments[i], meshes[i - 1])) return 1;
  std::cout.precision(15);
  if (count == 4) {
    const double error = std::stod(arguments[3]);
    const double distance = processing::bounded_error_symmetric_Hausdorff_distance<CGAL::Sequential_tag>(meshes[0], meshes[1], error);
    std::cout << "{\"hausdorff\":" << distance << "}\n";
    return 0;
  }
  const Mesh& mesh = meshes[0];
  std::vector<std::pair<Mesh::Face_index, Mesh::Face_index>> meetings;
  processing::self_intersections(mesh, std::back_inserter(meetings));
  std::vector<bool> meets(mesh.number_of_faces());
  for (const auto& meeting : meetings) meets[meeting.first] = meets[meeting.second] = true;
  std::cout << "{\"faces\":" << mesh.number_of_faces() << ",\"volume\":" << processing::volume(mesh)
            << ",\"intersecting\":" << std::count(meets.begin(), meets.end(), true) << "}\n";
}
