fn main() {
    lab_web::bundles::incident();
}
