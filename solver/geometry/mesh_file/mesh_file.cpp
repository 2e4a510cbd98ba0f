#include "solver/geometry/mesh_file/mesh_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <bit>
#include <cmath>
#include <map>
#include <span>

#include "solver/geometry/drawing/drawing_file.hpp"
#include "solver/geometry/drawing/text.hpp"
#include "solver/geometry/invalid_case.hpp"

namespace bunker {
namespace {

using drawing::extension_of;

constexpr std::size_t kMostBytes = 200'000'000;
constexpr const char* kFormats = "export the head from CAD as STL or OBJ";
constexpr const char* kCoarser = "export it with a coarser tolerance; 0.01 mm is fine enough";

[[noreturn]] void refuse(const std::string& cause, const std::string& remedy) {
  throw InvalidCase("wedge.mesh.file", cause, remedy);
}

std::string mesh_bytes(const std::filesystem::path& file) {
  std::string bytes;
  try {
    bytes = drawing::bytes_of(file, kMostBytes, kCoarser);
  } catch (const drawing::Fault& fault) {
    refuse(fault.what(), fault.remedy);
  }
  if (!is_mesh_file(file)) refuse("a mesh's name must end in .stl or .obj", kFormats);
  if (bytes.empty()) refuse("the file is empty", kFormats);
  // Assimp would take a byte order mark for part of an OBJ's first line.
  return extension_of(file) == ".obj" ? as_utf8(bytes).value_or(bytes) : bytes;
}

}  // namespace

bool is_mesh_file(const std::filesystem::path& file) {
  return extension_of(file) == ".stl" || extension_of(file) == ".obj";
}

TriangleMesh read_mesh_file(const std::filesystem::path& file) {
  Assimp::Importer importer;
  const std::string bytes = mesh_bytes(file);
  const aiScene* scene = importer.ReadFileFromMemory(
      bytes.data(), bytes.size(), aiProcess_Triangulate, extension_of(file).c_str() + 1);
  if (scene == nullptr) {
    refuse(fmt::format("the file is cut short or damaged ({:.200})", importer.GetErrorString()),
           "export or copy it again");
  }
  TriangleMesh mesh;
  std::map<std::array<float, 3>, std::int32_t> numbers;
  const auto number_of = [&](const aiVector3D& at) {
    if (!std::isfinite(at.x) || !std::isfinite(at.y) || !std::isfinite(at.z)) {
      refuse(fmt::format("a corner of triangle {} is not a number", mesh.triangles.size() + 1),
             "export it again");
    }
    const auto [known, is_new] =
        numbers.try_emplace({at.x, at.y, at.z}, static_cast<std::int32_t>(numbers.size()));
    if (is_new) mesh.vertices.push_back({at.x + 0.0, at.y + 0.0, at.z + 0.0});
    return known->second;
  };
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
    for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
      if (face.mNumIndices != 3) continue;  // OBJ also has points and lines.
      if (mesh.triangles.size() == kMostTriangles) {
        refuse(fmt::format("the mesh is past the limit of {} triangles", kMostTriangles), kCoarser);
      }
      const auto corner = [&](int k) { return number_of(part->mVertices[face.mIndices[k]]); };
      mesh.triangles.push_back({corner(0), corner(1), corner(2)});
    }
  }
  if (mesh.triangles.empty()) refuse("the file holds no triangles", kFormats);
  return mesh;
}

std::string mesh_stl(const TriangleMesh& mesh) {
  static_assert(std::endian::native == std::endian::little);
  std::string bytes = fmt::format("{:80}", "bunker head, mm: x to the target, y up, z to the toe");
  const auto add = [&](const auto& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  add(static_cast<std::uint32_t>(mesh.triangles.size()));
  for (const Triangle& triangle : mesh.triangles) {
    const Point3 facing = area_vector(mesh, triangle);
    add(converted<float>(length(facing) > 0 ? (1 / length(facing)) * facing : facing));
    for (const std::int32_t vertex : triangle) add(converted<float>(1e3 * mesh.vertices[vertex]));
    add(std::uint16_t{0});
  }
  return bytes;
}

}  // namespace bunker
