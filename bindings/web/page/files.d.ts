// The build turns these files into text.
declare module "*.atlas" {
  const text: string;
  export default text;
}
declare module "*.yaml" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
declare module "*.gz" {
  const base64: string;
  export default base64;
}
declare module "*.css";
