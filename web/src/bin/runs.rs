fn main() {
    lab_web::bundles::runs();
}
