fn main() {
    lab_web::bundles::playground();
}
