export async function setup() {
  await import('./bundle.js');
}
