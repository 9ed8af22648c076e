fn main() {
    lab_web::bundles::run_lesson();
}
